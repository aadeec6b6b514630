import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";

/** Starts the server. Other projects' C is none of its business, so that goes to it only in a decompilation. */
export async function activate(context: ExtensionContext): Promise<void> {
  const command: string = workspace.getConfiguration("vblank").get("path", "vblank");
  const isCheckout = (await workspace.findFiles("data/battle_anim_scripts.s", null, 1)).length > 0;
  const options: LanguageClientOptions = {
    documentSelector: [
      ...["stage", "ff5", "ff7"].map((language) => ({ scheme: "file", language })),
      ...(isCheckout ? [{ scheme: "file", pattern: "**/*.{c,h,s,inc}" }] : []),
    ],
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{stage,ff5,ff7,png,pal,aseprite,ase}") },
  };
  const client = new LanguageClient("vblank", "vblank", { command, args: ["lsp"] }, options);
  context.subscriptions.push(client);
  await client.start();
}

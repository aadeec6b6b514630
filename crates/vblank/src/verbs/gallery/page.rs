//! The gallery's one page. `maud` escapes all that comes from the user's files.

use std::collections::BTreeSet;
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use vblank_core::words::count;
use vblank_core::{Diagnostic, Rgba, Size};
use vblank_project::Project;
use vblank_system::Length;

use super::card::{Card, Picture};

/// The folder for the pictures, beside the page.
pub(super) const PICTURES: &str = "pictures";
const TITLE_END: &str = " · vblank gallery";
/// The room for a sprite, and for a whole screen, in CSS pixels.
const SMALL_FIGURE: Size = Size::new(232, 176);
const LARGE_FIGURE: Size = Size::new(512, 448);

/// Whether `file` is a page that [`page`] wrote.
pub(super) fn is_gallery(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    let head = text.split_once("</title><style>").map(|(head, _)| head);
    head.is_some_and(|head| head.starts_with(DOCTYPE.0) && head.ends_with(TITLE_END))
}

/// The [`Picture::link`] of each card of a page.
pub(super) fn picture_links(page: &str) -> impl Iterator<Item = &str> {
    let links = page.split(" src=\"").skip(1).filter_map(|rest| Some(rest.split_once('"')?.0));
    links.filter(|link| Path::new(link).parent() == Some(PICTURES.as_ref()))
}

pub(super) fn page(
    project: &Project,
    cards: &[Card],
    others: &[Diagnostic],
    backdrop: Rgba,
) -> Markup {
    let path = project.path().canonicalize().unwrap_or_else(|_| project.path().to_owned());
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    let pictures = || cards.iter().filter_map(|card| card.picture.as_ref());
    let screens = pictures().filter(|picture| picture.size.height > SMALL_FIGURE.height).count();
    let room = if screens * 2 > pictures().count() { LARGE_FIGURE } else { SMALL_FIGURE };
    let Rgba { r, g, b, a } = backdrop;
    let variables = format!(
        "--figure-width: {}px; --figure-height: {}px; --backdrop: #{r:02x}{g:02x}{b:02x}{a:02x}",
        room.width, room.height
    );
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) (TITLE_END) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body style=(variables) {
                header {
                    h1 { (title) small { (project.system_names()) } }
                    (filters(cards))
                }
                @if !others.is_empty() {
                    details #others {
                        summary { (count(others.len(), "finding")) " about no single entry" }
                        (findings(others, project))
                    }
                }
                main { @for item in cards { (card(item, room, project)) } }
                p #nothing hidden { "Nothing matches." }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    }
}

fn filters(cards: &[Card]) -> Markup {
    let kinds: BTreeSet<&str> = cards.iter().map(|card| card.entry.kind).collect();
    let codes: BTreeSet<&str> =
        cards.iter().flat_map(|card| &card.findings).map(|it| it.code).collect();
    html! {
        form role="search" {
            input type="search" name="words" aria-label="Search" placeholder="Search names and files" autofocus;
            select name="kind" aria-label="Kind" {
                option value="" { "Every kind" }
                @for kind in kinds { option { (kind) } }
            }
            select name="end" aria-label="Ending" {
                option value="" { "Any ending" }
                @for end in ["ends", "loops", "endless"] { option { (end) } }
            }
            select name="findings" aria-label="Findings" {
                option value="" { "With or without findings" }
                @for severity in ["error", "warning", "note"] {
                    option value=(severity) { "With " (severity) "s" }
                }
                @for code in codes { option { (code) } }
            }
            output { (cards.len()) " of " (cards.len()) }
        }
    }
}

fn card(card: &Card, room: Size, project: &Project) -> Markup {
    let entry = &card.entry;
    let tags: BTreeSet<&str> =
        card.findings.iter().flat_map(|it| [it.code, it.severity.name()]).collect();
    let gravest = card.findings.iter().map(|finding| finding.severity).max();
    let cut =
        card.picture.as_ref().filter(|it| entry.length.is_some_and(|all| it.frames < all.frames()));
    html! {
        article data-kind=(entry.kind) data-end=[entry.length.map(Length::ending)] data-findings=(Vec::from_iter(tags).join(" ")) {
            figure {
                @match &card.picture {
                    Some(picture) => (image(picture, &entry.name, room)),
                    None => "Cannot be played",
                }
            }
            h2 title=(entry.name) { (entry.title()) }
            p {
                span.kind { (entry.kind) }
                @if let Some(length) = entry.length { " " (length) }
                @if let Some(picture) = cut { ", the first " (picture.frames) " shown" }
                @if card.has_default_setup { ", with the default setup" }
            }
            p.searched.place { (project.place(&entry.location)) }
            @if !entry.detail.is_empty() { p.searched { (project.with_relative_paths(&entry.detail)) } }
            @if let Some(gravest) = gravest {
                details {
                    summary class=(gravest.name()) { (count(card.findings.len(), "finding")) }
                    (findings(&card.findings, project))
                }
            }
        }
    }
}

fn image(picture: &Picture, name: &str, room: Size) -> Markup {
    let Size { width, height } = picture.size;
    let zoom = (room.width / width).min(room.height / height).min(4);
    html! {
        a href=(picture.link) {
            img.shrunk[zoom == 0] src=(picture.link) alt=(name) loading="lazy"
                width=(width * zoom.max(1)) height=(height * zoom.max(1));
        }
    }
}

fn findings(findings: &[Diagnostic], project: &Project) -> Markup {
    html! {
        ul {
            @for finding in findings {
                li {
                    code class=(finding.severity.name()) { (finding.code) } " " (project.with_relative_paths(&finding.message))
                    @if let Some(help) = &finding.help { " (" (project.with_relative_paths(help)) ")" }
                    @if let Some(location) = &finding.location {
                        " " span.place { (project.place(location)) }
                    }
                }
            }
        }
    }
}

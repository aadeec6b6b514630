//! Writes a ROM's effects as texts.

use std::collections::BTreeMap;
use std::path::Path;

use vblank_core::{Rgb555, Rgba};
use vblank_files::relative;

use super::body::ANCHORS;
use super::listing::statement;
use super::operands;
use crate::definitions::Frame;
use crate::format::{
    HEADER_BYTES, Header, Instruction, MAX_ROUTINE_BYTES, Op, Operand, Row, Shape, Special, Step,
    extent, instructions,
};
use crate::rom::{Origin, name_in_text};

/// The column in which each line's bytes are given as a comment.
const COMMENT_COLUMN: usize = 44;
const BYTES_IN_A_LINE: usize = 16;
const FRAMES_IN_A_LINE: usize = 8;

/// A text that is being written.
pub(crate) struct Writer<'a> {
    shapes: &'a [Shape],
    pub text: String,
}

impl<'a> Writer<'a> {
    /// Starts a text in `folder` that edits the ROM which is made from `origin`.
    pub(crate) fn new(origin: &Origin, folder: &Path, shapes: &'a [Shape]) -> Self {
        let mut writer = Self { shapes, text: String::new() };
        let paths: Vec<String> = [&origin.file]
            .into_iter()
            .chain(&origin.patches)
            .map(|path| relative(path, folder))
            .collect();
        // A text has no way to write such a path, so `--rom` must give it.
        if !paths.concat().contains(['"', '\n', '\r']) {
            let header = if origin.ips_header && paths.len() > 1 { " ips_header" } else { "" };
            writer.line(format!("rom \"{}\"{header}", paths.join("\" patch=\"")));
        }
        writer
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    pub(crate) fn blank_line(&mut self) {
        self.line("");
    }

    /// Adds `items` as comment lines of ordinary length, after `lead`.
    pub(crate) fn comment(&mut self, lead: &str, items: &[String]) {
        let mut line = format!("; {lead}");
        for (place, item) in items.iter().enumerate() {
            if line.len() + item.len() > 96 {
                self.line(std::mem::replace(&mut line, ";  ".to_owned()));
            }
            line.extend([" ", item, if place + 1 < items.len() { "," } else { "" }]);
        }
        self.line(line);
    }

    pub(crate) fn sheet(&mut self, name: &str, file: &str, graphics: u8) {
        self.line(format!(
            "{:COMMENT_COLUMN$}    ; graphics ${graphics:02X}",
            format!("sheet {name} \"{file}\"")
        ));
    }

    pub(crate) fn row(&mut self, number: u16, name: Option<&str>, row: Row, sheet: Option<&str>) {
        let Row { palette, routine, .. } = row;
        let name = name.map(|name| format!(" name=\"{}\"", name_in_text(name))).unwrap_or_default();
        let graphics = sheet.map_or(format!("${:02X}", row.graphics), str::to_owned);
        let special = Special::find(row.special)
            .map_or(format!("${:02X}", row.special), |special| special.name.to_owned());
        let [once, fast] = [(row.once, " once"), (row.fast, " fast")]
            .map(|(set, flag)| if set { flag } else { "" });
        let sound = if row.sound == Row::NO_SOUND {
            "none".to_owned()
        } else {
            format!("${:02X}", row.sound)
        };
        self.line(format!(
            "effect ${number:03X}{name} graphics={graphics} palette=${palette:02X} \
             routine=${routine:02X} special={special}{once}{fast} sound={sound}"
        ));
    }

    pub(crate) fn palette(&mut self, keyword: &str, number: u8, colors: &[Rgb555]) {
        let word = |&color: &Rgb555| match Rgba::from(color) {
            // The console ignores the top bit, but it must survive.
            _ if color.0 >= 0x8000 => format!(" ${:04X}", color.0),
            Rgba { r, g, b, .. } => format!(" #{r:02X}{g:02X}{b:02X}"),
        };
        let halves: Vec<String> =
            colors.chunks(8).map(|half| half.iter().map(word).collect()).collect();
        let title = format!("{keyword} ${number:02X}");
        self.line(format!("{title}{}", halves.join(&format!("\n{:1$}", "", title.len()))));
    }

    pub(crate) fn frame(&mut self, number: u16, frame: &Frame) {
        self.line(format!("frame ${number:02X} {}", frame.shape));
        for row in frame.places.chunks(frame.shape.width.into()) {
            let words = row.iter().map(|place| match place {
                None => "  .  ".to_owned(),
                Some(cell) => {
                    let flip = ["", "h", "v", "hv"]
                        [usize::from(cell.flip.horizontal) + 2 * usize::from(cell.flip.vertical)];
                    format!(" {:2}{flip:2}", cell.number)
                }
            });
            self.line(format!("  {}", words.collect::<String>().trim_end()));
        }
    }

    /// `bytes` is all that lies in the routine's slot.
    pub(crate) fn routine(&mut self, numbers: &[u16], bytes: &[u8], runs_into: Option<u16>) {
        let numbers: String = numbers.iter().map(|number| format!(" ${number:02X}")).collect();
        let Some(header) = bytes.first_chunk().copied().map(Header) else {
            self.line(format!("routine{numbers}"));
            self.raw("", bytes);
            return self.missing_end(runs_into);
        };
        let shape = operands::write(Operand::Shape, header.0[0].into(), self.shapes);
        let anchor = header.0[2] >> 5;
        let anchor =
            ANCHORS.get(usize::from(anchor)).map_or(anchor.to_string(), |&word| word.to_owned());
        let (period, plays, bank) = (header.period(), header.plays(), header.first_frame() / 128);
        self.line(format!("routine{numbers} shape={shape} period={period} plays={plays} anchor={anchor} bank={bank}"));
        let length = extent(bytes);
        // Far past the most that a mote can read, the bytes are surely no commands.
        let readable = length.unwrap_or(bytes.len()).min(2 * MAX_ROUTINE_BYTES);
        let body: Vec<Instruction> = instructions(&bytes[..readable]).collect();
        self.body(&body, bytes);
        let rest = &bytes[body.last().map_or(HEADER_BYTES.into(), |last| last.end())..];
        self.raw(if length == Some(readable) { "keep " } else { "" }, rest);
        if length.is_none() {
            self.missing_end(runs_into);
        }
    }

    fn body(&mut self, body: &[Instruction], bytes: &[u8]) {
        let (labels, jumps) = labels(body);
        let is_show = |instruction: &Instruction| matches!(instruction.step, Step::Show(_));
        let joined = |a: &Instruction, b: &Instruction| {
            is_show(a) && is_show(b) && !labels.contains_key(&b.offset)
        };
        for line in body.chunk_by(joined).flat_map(|run| run.chunks(FRAMES_IN_A_LINE)) {
            let (first, last) = (line[0], line[line.len() - 1]);
            if let Some(label) = labels.get(&first.offset) {
                self.line(format!("{label}:"));
            }
            let more_frames =
                bytes[first.end()..last.end()].iter().map(|byte| format!(" ${byte:02X}"));
            let label = jumps.get(&first.offset).map(|target| format!(" {}", labels[target]));
            let words =
                statement(first, self.shapes) + &more_frames.chain(label).collect::<String>();
            self.line(format!(
                "    {words:COMMENT_COLUMN$}; {}",
                hex(&bytes[first.offset..last.end()])
            ));
        }
    }

    fn raw(&mut self, lead: &str, bytes: &[u8]) {
        bytes
            .chunks(BYTES_IN_A_LINE)
            .for_each(|line| self.line(format!("    {lead}{}", hex(line))));
    }

    fn missing_end(&mut self, next: Option<u16>) {
        self.line(
            next.map_or("    no_end".to_owned(), |next| format!("    runs_into ${next:02X}")),
        );
    }
}

/// The label at each offset that is gone back to, and for each command that goes back, that offset.
fn labels(body: &[Instruction]) -> (BTreeMap<usize, String>, BTreeMap<usize, usize>) {
    let (mut labels, mut jumps) = (BTreeMap::new(), BTreeMap::new());
    let (mut loop_body, mut frame_loop_body) = (None, None);
    for instruction in body {
        let (target, word) = match instruction.op() {
            Some(Op::Loop) => (loop_body.replace(instruction.end()).and(None), ""),
            Some(Op::FrameLoop) => (frame_loop_body.replace(instruction.end()).and(None), ""),
            Some(Op::Next) => (loop_body, "pass"),
            Some(Op::NextFrame) => (frame_loop_body, "pass"),
            _ => (instruction.replay_start().and_then(|start| start.try_into().ok()), "again"),
        };
        let is_start =
            |&target: &usize| body.binary_search_by_key(&target, |start| start.offset).is_ok();
        if let Some(target) = target.filter(is_start) {
            let count = labels.len();
            labels.entry(target).or_insert_with(|| {
                if count == 0 { word.to_owned() } else { format!("{word}_{}", count + 1) }
            });
            jumps.insert(instruction.offset, target);
        }
    }
    (labels, jumps)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

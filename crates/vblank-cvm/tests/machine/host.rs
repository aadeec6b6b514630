//! What the host hears of a run.

use vblank_cvm::{Blob, Fault, FaultKind, Host, Memory, OutOfBounds, Program, Relocation, Width};

use crate::support::{call_with, program, program_with};

#[derive(Default)]
struct Log(Vec<String>);

impl Log {
    fn note(&mut self, line: String) -> Result<(), Fault> {
        self.0.push(line);
        Ok(())
    }
}

impl Host for Log {
    fn read(&mut self, address: u32, _: Width) -> u32 {
        address | 0xFFFF_8000
    }

    fn write(
        &mut self,
        _: &mut Memory,
        address: u32,
        width: Width,
        value: u32,
    ) -> Result<(), Fault> {
        self.note(format!("{address:X} = {value:X} ({width:?})"))
    }

    fn native(&mut self, memory: &mut Memory, id: usize, arguments: &[u32]) -> Result<u32, Fault> {
        match id {
            0 => Ok(memory.read(arguments[0], Width::Half)? + arguments[1]),
            _ => Err(Fault::new(FaultKind::Host, "refused")),
        }
    }

    fn enter(&mut self, memory: &mut Memory, id: usize, arguments: &[u32]) -> Result<(), Fault> {
        self.note(format!("enter {id} {arguments:?} from {}", memory.backtrace()[0].location))
    }

    fn leave(&mut self, _: &mut Memory, id: usize, result: u32) -> Result<(), Fault> {
        self.note(format!("leave {id} {result}"))
    }

    fn read_blob(&mut self, memory: &mut Memory, address: u32) -> Result<(), Fault> {
        let label = memory.program().symbol_at(address).unwrap();
        self.note(format!("{}+{}", label.name, address - label.address))
    }

    fn watched(&mut self, _: &mut Memory, address: u32, is_write: bool) -> Result<(), Fault> {
        self.note(format!("{address:X} {is_write}"))
    }

    fn division_by_zero(&mut self, _: &mut Memory) -> Result<(), Fault> {
        self.note("division by zero".to_owned())
    }

    fn out_of_bounds(&mut self, _: &mut Memory, access: &OutOfBounds) -> Result<(), Fault> {
        self.note(format!(
            "{}[{}] of {} {}",
            access.array, access.index, access.len, access.is_write
        ))
    }
}

fn log_of(program: &mut Program, result: u32) -> Vec<String> {
    let mut log = Log::default();
    assert_eq!(call_with(program, &mut log, "main"), Ok(result));
    log.0
}

#[test]
fn the_bus_gets_each_access_at_its_own_width() {
    let source = "struct Pair { short a, b, c; };
        int main(void) {
            *(volatile short *)0x4000002 = -2;
            *(struct Pair *)0x7000000 = (struct Pair){ 1, 2, 3 };
            memset((void *)0x6000002, 0xAB, 3);
            return *(volatile short *)0x4000006 + *(volatile unsigned char *)0x4000007;
        }";
    assert_eq!(
        log_of(&mut program(&[("a.c", source)]), (-0x7FFA + 7) as u32),
        [
            "4000002 = FFFE (Half)",
            "7000000 = 20001 (Word)",
            "7000004 = 3 (Word)",
            "6000002 = ABAB (Half)",
            "6000004 = AB (Byte)"
        ]
    );
}

#[test]
fn a_native_replaces_or_supplies_a_function() {
    let source = "static int Peek(short *p, int n) { asm(\"ldrh\"); }
        int main(void) { short local = 40; int (*peek)(short *, int) = Peek; return peek(&local, 2); }
        int refused(void) {\nreturn Refuse();\n}";
    let mut program = program_with(&[("a.c", source)], |options| {
        options.natives = vec!["Peek".into(), "Refuse".into()]
    });
    assert_eq!(call_with(&mut program, &mut Log::default(), "main"), Ok(42));
    assert_eq!(
        call_with(&mut program, &mut Log::default(), "refused").unwrap_err().to_string(),
        "a.c:4: refused"
    );
}

#[test]
fn every_call_of_an_observed_function_is_seen() {
    let source = "static int Down(int n) { return n ? Down(n - 1) + 5 : 0; }\nint main(void) { return Down(1); }";
    let mut program =
        program_with(&[("a.c", source)], |options| options.observed = vec!["Down".into()]);
    assert_eq!(
        log_of(&mut program, 5),
        ["enter 0 [1] from a.c:2", "enter 0 [0] from a.c:1", "leave 0 0", "leave 0 5"]
    );
}

#[test]
fn a_blob_and_the_c_refer_to_each_other() {
    let source = "extern const char Script[]; extern char gHeap[]; int Seven(void) { return 7; }
        int main(void) { return gHeap[15] = Script[0] + (*(int (**)(void))(Script + 1))(); }
        int missing(void) { return **(char **)(Script + 5); }";
    let mut program = program(&[("a.c", source)]);
    let pointer = |offset, symbol: &str| Relocation {
        offset,
        symbol: symbol.into(),
        addend: 0,
        location: None,
    };
    let blob = Blob {
        name: "scripts".into(),
        bytes: vec![0, 30, 0, 0, 0, 0, 0, 0, 0, 0],
        labels: vec![("Script".into(), 1)],
        relocations: vec![pointer(2, "Seven"), pointer(6, "Eight")],
    };
    program.add_blob(blob).unwrap();
    program.add_variable("gHeap", 16).unwrap();
    assert_eq!(log_of(&mut program, 37), ["Script+0", "Script+1"]);
    assert_eq!(
        call_with(&mut program, &mut Log::default(), "missing").unwrap_err().message,
        "`Eight` is not defined"
    );
}

#[test]
fn an_index_outside_its_array_is_reported_by_name_and_carries_on() {
    let source = "struct Sprite { short data[2], next; } gSprites[2]; extern const char gTable[];
        #define sTimer data[2]
        int main(void) {
            struct Sprite *sprite = &gSprites[0], *end = &gSprites[2];
            sprite->sTimer = 5;
            return sprite->next + gTable[2] + gTable[3] + gSprites[-1].next / 0;
        }";
    let sources = [("a.c", source), ("b.c", "const char gTable[] = { 1, 2, 3 };")];
    assert_eq!(
        log_of(&mut program_with(&sources, |options| options.check_bounds = true), 8),
        [
            "data[2] of 2 true",
            "gTable[3] of 3 false",
            "gSprites[-1] of 2 false",
            "division by zero"
        ]
    );
}

#[test]
fn a_watched_variable_is_heard_of_through_pointers_too() {
    let source = "short gArgs[4] = { 9 }, gOther; int main(void) { short *p = gArgs; p[2] = gOther = 1; return gArgs[0]; }";
    let mut program = program(&[("a.c", source)]);
    assert_eq!(program.watch("gArgs"), Some(0x0200_0020));
    assert_eq!(log_of(&mut program, 9), ["2000024 true", "2000020 false"]);
}

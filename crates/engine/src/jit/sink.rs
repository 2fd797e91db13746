//! Where machine code sends a move: into a buffer, or through a dense table into a fold.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use cranelift_frontend::Variable;
use sprague_rules::Arithmetic;

use super::emitter::{Emitted, Emitter, Word, Words};
use super::exit::Exit;
use super::runtime::Frame;
use crate::dense::Grid;
use crate::fold::{Goal, LOSS};

/// The dense table that options are looked up in.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    pub(super) grid: &'a Grid,
    pub(super) goal: Goal,
    pub(super) bits: u32,
    /// Whether a set of Grundy values is one word, or stamps.
    pub(super) masked: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// Writes moves as `Options` holds them, and returns the bytes written.
    Buffer,
    /// Returns the mask of the options' codes, or in a scoring game whether there is a move.
    Fold(Lookup<'a>),
    /// The same for at most one move, but returns its code in place of a mask.
    Element(Lookup<'a>),
}

pub(super) struct Sink<'a> {
    target: Target<'a>,
    /// What the function returns; for a buffer, the end of the moves so far.
    result: Variable,
    /// The start and the end of the buffer; or the cells and the stamps.
    memory: [Value; 2],
    stamp: Value,
    /// The best lead so far, and the mover's total with it.
    best: [Variable; 2],
}

/// A move whose parts are being sent.
pub(super) struct Pending {
    /// The end of the move in the buffer; the xor of the parts; or the code or cell of the only part.
    so_far: Variable,
    single: bool,
}

impl Emitter<'_, '_> {
    pub(super) fn open_sink<'a>(&mut self, target: Target<'a>) -> Sink<'a> {
        let (zero, least) = (self.constant(0), self.constant(i64::MIN));
        let fields = match target {
            Target::Buffer => [offset_of!(Frame, out), offset_of!(Frame, out_end)],
            _ => [offset_of!(Frame, cells), offset_of!(Frame, marks)],
        };
        let (memory, stamp) =
            (fields.map(|field| self.read(field)), self.read(offset_of!(Frame, stamp)));
        let result =
            self.variable(if matches!(target, Target::Buffer) { memory[0] } else { zero.value });
        Sink { target, result, memory, stamp, best: [(); 2].map(|()| self.variable(least.value)) }
    }

    pub(super) fn close_sink(&mut self, sink: &Sink) {
        let mut result = self.code.use_var(sink.result);
        match sink.target {
            Target::Buffer => result = self.code.ins().isub(result, sink.memory[0]),
            Target::Fold(lookup) | Target::Element(lookup) if lookup.goal == Goal::Score => {
                let [lead, first] = sink.best.map(|variable| self.code.use_var(variable));
                let second = self.code.ins().isub(first, lead);
                self.write(offset_of!(Frame, score), first);
                self.write(offset_of!(Frame, score) + 8, second);
            }
            _ => {}
        }
        self.code.ins().return_(&[result]);
    }

    pub(super) fn begin_move(&mut self, sink: &Sink, single: bool) -> Pending {
        let start = match sink.target {
            Target::Buffer => {
                let start = self.code.use_var(sink.result);
                self.code.ins().iadd_imm_s(start, 16)
            }
            _ => self.constant(0).value,
        };
        Pending { so_far: self.variable(start), single }
    }

    pub(super) fn send_part(
        &mut self,
        sink: &Sink,
        pending: &Pending,
        part: &[Words],
    ) -> Emitted<()> {
        let before = self.code.use_var(pending.so_far);
        let after = match sink.target {
            Target::Buffer => self.write_part(before, sink.memory[1], part)?,
            Target::Fold(lookup) | Target::Element(lookup) => {
                let cell = self.cell(lookup.grid, part);
                match lookup.goal {
                    Goal::Score => cell,
                    _ if pending.single => self.load_code(sink.memory[0], cell, lookup.bits),
                    _ => {
                        let code = self.load_code(sink.memory[0], cell, lookup.bits);
                        self.require_known(code);
                        let value = self.code.ins().iadd_imm_s(code, -1);
                        self.code.ins().bxor(before, value)
                    }
                }
            }
        };
        self.code.def_var(pending.so_far, after);
        Some(())
    }

    pub(super) fn end_move(&mut self, sink: &Sink, pending: &Pending, gain: Word) {
        let (so_far, before) = (self.code.use_var(pending.so_far), self.code.use_var(sink.result));
        let code = if pending.single { so_far } else { self.code.ins().iadd_imm_s(so_far, 1) };
        let after = match sink.target {
            Target::Buffer => {
                self.exit_if(IntCC::UnsignedGreaterThan, so_far, sink.memory[1], Exit::Full);
                let bytes = self.code.ins().isub(so_far, before);
                let words = self.code.ins().ushr_imm_s(bytes, 3);
                let length = self.code.ins().iadd_imm_s(words, -2);
                self.store(before, 0, gain.value);
                self.store(before, 1, length);
                so_far
            }
            Target::Fold(lookup) | Target::Element(lookup) if lookup.goal == Goal::Score => {
                self.keep_best(sink, so_far, gain);
                self.constant(1).value
            }
            Target::Element(_) => {
                self.require_known(code);
                code
            }
            Target::Fold(Lookup { masked: false, bits, .. }) => {
                if bits > 16 {
                    let len = self.read(offset_of!(Frame, marks_len));
                    self.exit_if(IntCC::UnsignedGreaterThanOrEqual, code, len, Exit::Bail);
                }
                let bytes = self.code.ins().ishl_imm_s(code, 2);
                let mark = self.code.ins().iadd(sink.memory[1], bytes);
                self.code.ins().istore32(MemFlagsData::trusted(), sink.stamp, mark, 0);
                before
            }
            Target::Fold(lookup) => {
                if lookup.goal == Goal::Outcome {
                    self.return_if_loss(code);
                }
                let one = self.constant(1);
                let bit = self.code.ins().ishl(one.value, code);
                self.code.ins().bor(before, bit)
            }
        };
        self.code.def_var(sink.result, after);
    }

    /// Writes a part's length and key at `at`, and returns where they end.
    fn write_part(&mut self, at: Value, limit: Value, part: &[Words]) -> Emitted<Value> {
        let mut length = self.constant(part.len() as i64);
        for list in part.iter().filter(|words| words.len() == 2) {
            length = self.arithmetic(Arithmetic::Add, length, list[1]);
        }
        let mut key = self.code.ins().iadd_imm_s(at, 8);
        let end = self.offset(key, length.value, 1);
        self.exit_if(IntCC::UnsignedGreaterThan, end, limit, Exit::Full);
        self.store(at, 0, length.value);
        for words in part {
            self.store(key, 0, words[words.len() - 1].value);
            key = self.code.ins().iadd_imm_s(key, 8);
            if let [_, len] = words[..] {
                self.copy(words, key, 1)?;
                key = self.offset(key, len.value, 1);
            }
        }
        Some(end)
    }

    fn cell(&mut self, grid: &Grid, part: &[Words]) -> Value {
        let (outside, mut cell) = (self.exit(Exit::Unknown), self.constant(0).value);
        for ((words, side), &stride) in part.iter().zip(&grid.sides).zip(&grid.strides) {
            let value = self.confine(words[0], side.low, side.high, outside).value;
            let place = self.code.ins().iadd_imm_s(value, side.low.wrapping_neg());
            let offset = self.code.ins().imul_imm_s(place, stride as i64);
            cell = self.code.ins().iadd(cell, offset);
        }
        cell
    }

    fn load_code(&mut self, cells: Value, cell: Value, bits: u32) -> Value {
        let byte = match bits {
            2 => self.code.ins().ushr_imm_s(cell, 2),
            _ => self.code.ins().imul_imm_s(cell, i64::from(bits / 8)),
        };
        let (address, flags) = (self.code.ins().iadd(cells, byte), MemFlagsData::trusted());
        match bits {
            2 => {
                let (byte, place) = (
                    self.code.ins().uload8(types::I64, flags, address, 0),
                    self.code.ins().band_imm_s(cell, 3),
                );
                let shift = self.code.ins().iadd(place, place);
                let shifted = self.code.ins().ushr(byte, shift);
                self.code.ins().band_imm_s(shifted, 3)
            }
            8 => self.code.ins().uload8(types::I64, flags, address, 0),
            16 => self.code.ins().uload16(types::I64, flags, address, 0),
            _ => self.code.ins().uload32(flags, address, 0),
        }
    }

    fn require_known(&mut self, code: Value) {
        let zero = self.constant(0);
        self.exit_if(IntCC::Equal, code, zero.value, Exit::Unknown);
    }

    /// One losing option settles an outcome, whatever the others are.
    fn return_if_loss(&mut self, code: Value) {
        let (won, next) = (self.code.create_block(), self.code.create_block());
        let loses = self.code.ins().icmp_imm_s(IntCC::Equal, code, LOSS as i64);
        self.code.ins().brif(loses, won, &[], next, &[]);
        self.code.switch_to_block(won);
        let mask = self.constant(1 << LOSS);
        self.code.ins().return_(&[mask.value]);
        self.code.switch_to_block(next);
    }

    fn keep_best(&mut self, sink: &Sink, cell: Value, gain: Word) {
        let address = self.offset(sink.memory[0], cell, 2);
        let (stored, reply_second) = (self.load(address, 0), Word::any(self.load(address, 1)));
        self.require_known(stored);
        let second = Word::any(self.code.ins().bxor_imm_s(stored, i64::MIN));
        let first = self.arithmetic(Arithmetic::Add, gain, reply_second);
        let first = self.require(first, i64::MIN + 1, i64::MAX);
        let lead = self.arithmetic(Arithmetic::Subtract, first, second);
        let [best_lead, best_first] = sink.best.map(|variable| self.code.use_var(variable));
        let next = self.code.create_block();
        let behind = self.code.ins().icmp(IntCC::SignedLessThan, lead.value, best_lead);
        self.leave_if(behind, next);
        let (tied, larger) = (
            self.code.ins().icmp(IntCC::Equal, lead.value, best_lead),
            self.code.ins().smax(first.value, best_first),
        );
        let first = self.code.ins().select(tied, larger, first.value);
        self.code.def_var(sink.best[0], lead.value);
        self.code.def_var(sink.best[1], first);
        self.go_on_at(next);
    }
}

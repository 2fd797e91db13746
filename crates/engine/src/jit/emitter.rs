//! Words, branches, loops and memory: the ground that the other emitters build on.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use sprague_rules::ir::Shape;

use super::exit::Exit;
use super::runtime::{Frame, Runtime};
use crate::dense::Grid;

/// Past this, compiling would take longer than it could save.
const MOST_INSTRUCTIONS: usize = 20_000;
/// No list is longer, so arithmetic on lengths needs no checks.
pub(super) const LONGEST: i64 = 1 << 40;

/// `None` if the rules are beyond the compiler.
pub(super) type Emitted<T> = Option<T>;

/// A word, with bounds that spare most checks for overflow and range.
/// The bounds of a pointer to a list of numbers are those of its items.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) value: Value,
    pub(super) low: i64,
    pub(super) high: i64,
}

pub(super) type Words = Vec<Word>;

impl Word {
    pub(super) fn any(value: Value) -> Self {
        Self { value, low: i64::MIN, high: i64::MAX }
    }

    pub(super) fn within(self, low: i64, high: i64) -> Self {
        let low = self.low.max(low);
        // Bounds that cross are in code that is never reached.
        Self { low, high: self.high.min(high).max(low), ..self }
    }

    /// `value`, which is one of these two words.
    pub(super) fn either(self, other: Self, value: Value) -> Self {
        Self { value, low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

pub(super) struct Emitter<'a, 'g> {
    pub(super) code: FunctionBuilder<'a>,
    pub(super) runtime: &'a mut Runtime<'g>,
    frame: Value,
    /// The function's third argument.
    pub(super) k: Value,
    /// The first free word of the arena.
    pub(super) top: Variable,
    exits: Vec<(Exit, Block)>,
    pub(super) variables: Vec<Words>,
    pub(super) locals: Vec<Words>,
    pub(super) defined: Vec<Option<Words>>,
}

impl<'a, 'g> Emitter<'a, 'g> {
    /// Starts a function by reading its key.
    pub(super) fn new(
        mut code: FunctionBuilder<'a>,
        runtime: &'a mut Runtime<'g>,
        grid: Option<&Grid>,
    ) -> Self {
        let entry = code.create_block();
        code.append_block_params_for_function_params(entry);
        code.switch_to_block(entry);
        let [frame, mut key, k] = [0, 1, 2].map(|i| code.block_params(entry)[i]);
        let (game, top) = (runtime.game, code.declare_var(I64));
        let (locals, defined) = (vec![Vec::new(); game.slots], vec![None; game.definitions.len()]);
        let mut this = Self {
            code,
            runtime,
            frame,
            k,
            top,
            exits: Vec::new(),
            variables: Vec::new(),
            locals,
            defined,
        };
        let arena = this.constant(this.runtime.arena as i64);
        this.code.def_var(top, arena.value);
        for (i, variable) in game.variables.iter().enumerate() {
            let first = Word::any(this.load(key, 0));
            let bounded = |word: Word| match grid {
                Some(grid) => word.within(grid.sides[i].low, grid.sides[i].high),
                None => word.within(if variable.signed { i64::MIN } else { 0 }, i64::MAX),
            };
            key = this.code.ins().iadd_imm_s(key, 8);
            if variable.shape == Shape::Number {
                this.variables.push(vec![bounded(first)]);
            } else {
                let mut length = first.within(0, LONGEST);
                if let Shape::Tuples { width, .. } = variable.shape {
                    let width = this.constant(width as i64);
                    length = this.divide(true, length, width);
                }
                this.variables.push(vec![bounded(Word::any(key)), length]);
                key = this.offset(key, first.value, 1);
            }
        }
        this
    }

    pub(super) fn finish(mut self) -> FunctionBuilder<'a> {
        for (exit, block) in std::mem::take(&mut self.exits) {
            self.code.switch_to_block(block);
            let status = self.constant(exit.status());
            self.code.ins().return_(&[status.value]);
        }
        self.code.seal_all_blocks();
        self.code
    }

    pub(super) fn has_room(&self) -> Emitted<()> {
        (self.code.func.dfg.num_insts() < MOST_INSTRUCTIONS).then_some(())
    }

    pub(super) fn constant(&mut self, number: i64) -> Word {
        Word { value: self.code.ins().iconst(I64, number), low: number, high: number }
    }

    pub(super) fn variable(&mut self, start: Value) -> Variable {
        let variable = self.code.declare_var(I64);
        self.code.def_var(variable, start);
        variable
    }

    /// The block that ends the function in this way.
    pub(super) fn exit(&mut self, exit: Exit) -> Block {
        if let Some(&(_, block)) = self.exits.iter().find(|(other, _)| *other == exit) {
            return block;
        }
        let block = self.code.create_block();
        self.code.set_cold_block(block);
        self.exits.push((exit, block));
        block
    }

    /// Goes to `target` if `condition` is not zero, and otherwise on.
    pub(super) fn leave_if(&mut self, condition: Value, target: Block) {
        let next = self.code.create_block();
        self.code.ins().brif(condition, target, &[], next, &[]);
        self.code.switch_to_block(next);
    }

    pub(super) fn exit_if(&mut self, comparison: IntCC, a: Value, b: Value, exit: Exit) {
        let (condition, exit) = (self.code.ins().icmp(comparison, a, b), self.exit(exit));
        self.leave_if(condition, exit);
    }

    /// Goes to `target` unless `word` is from `low` to `high`.
    pub(super) fn confine(&mut self, word: Word, low: i64, high: i64, target: Block) -> Word {
        for (needed, comparison, bound) in [
            (word.low < low, IntCC::SignedLessThan, low),
            (word.high > high, IntCC::SignedGreaterThan, high),
        ] {
            if needed {
                let outside = self.code.ins().icmp_imm_s(comparison, word.value, bound);
                self.leave_if(outside, target);
            }
        }
        word.within(low, high)
    }

    /// Bails unless `word` is from `low` to `high`.
    pub(super) fn require(&mut self, word: Word, low: i64, high: i64) -> Word {
        let bail = self.exit(Exit::Bail);
        self.confine(word, low, high, bail)
    }

    pub(super) fn go_on_at(&mut self, block: Block) {
        self.code.ins().jump(block, &[]);
        self.code.switch_to_block(block);
    }

    /// Runs `body` for each number from `first` to `last`, and pays for that in fuel.
    pub(super) fn count(
        &mut self,
        first: Word,
        last: Word,
        body: &mut dyn FnMut(&mut Self, Word) -> Emitted<()>,
    ) -> Emitted<()> {
        let (round, done) = (self.code.create_block(), self.code.create_block());
        let empty = self.code.ins().icmp(IntCC::SignedGreaterThan, first.value, last.value);
        self.leave_if(empty, done);
        let rounds = self.code.ins().isub(last.value, first.value);
        let rounds = if last.high.checked_sub(first.low).is_some() {
            rounds
        } else {
            self.require(Word::any(rounds), 0, i64::MAX).value
        };
        let fuel = self.read(offset_of!(Frame, fuel));
        self.exit_if(IntCC::SignedGreaterThanOrEqual, rounds, fuel, Exit::Bail);
        let fuel = self.code.ins().isub(fuel, rounds);
        self.write(offset_of!(Frame, fuel), fuel);

        let counter = self.variable(first.value);
        self.go_on_at(round);
        let number = self.code.use_var(counter);
        body(self, Word::any(number).within(first.low, last.high))?;
        let next = self.code.ins().iadd_imm_s(number, 1);
        self.code.def_var(counter, next);
        // Testing the next number saves a register and a jump, but it must not have wrapped round.
        let more = if last.high < i64::MAX {
            self.code.ins().icmp(IntCC::SignedLessThanOrEqual, next, last.value)
        } else {
            self.code.ins().icmp(IntCC::NotEqual, number, last.value)
        };
        self.code.ins().brif(more, round, &[], done, &[]);
        self.code.switch_to_block(done);
        Some(())
    }

    /// Runs `body` for each index below `len`.
    pub(super) fn indices(
        &mut self,
        len: Word,
        body: &mut dyn FnMut(&mut Self, Word) -> Emitted<()>,
    ) -> Emitted<()> {
        let last =
            Word { value: self.code.ins().iadd_imm_s(len.value, -1), low: -1, high: len.high - 1 };
        let first = self.constant(0);
        self.count(first, last, body)
    }

    /// The address `index` items of `width` words past `base`.
    pub(super) fn offset(&mut self, base: Value, index: Value, width: usize) -> Value {
        let bytes = self.code.ins().imul_imm_s(index, 8 * width as i64);
        self.code.ins().iadd(base, bytes)
    }

    pub(super) fn load(&mut self, address: Value, word: usize) -> Value {
        self.code.ins().load(I64, MemFlagsData::trusted(), address, 8 * word as i32)
    }

    pub(super) fn store(&mut self, address: Value, word: usize, value: Value) {
        self.code.ins().store(MemFlagsData::trusted(), value, address, 8 * word as i32);
    }

    /// Reads the word of the frame that is `offset` bytes in.
    pub(super) fn read(&mut self, offset: usize) -> Value {
        self.load(self.frame, offset / 8)
    }

    pub(super) fn write(&mut self, offset: usize, value: Value) {
        self.store(self.frame, offset / 8, value);
    }

    /// Takes `len` items of `width` words from the arena. `len` is at most a few times [`LONGEST`].
    pub(super) fn allocate(&mut self, len: Value, width: usize) -> Value {
        let start = self.code.use_var(self.top);
        let (top, end) = (
            self.offset(start, len, width),
            self.constant(self.runtime.arena as i64 + 8 * self.runtime.arena_words as i64),
        );
        self.exit_if(IntCC::UnsignedGreaterThan, top, end.value, Exit::Bail);
        self.code.def_var(self.top, top);
        start
    }

    /// Runs `body`, and frees what it allocated.
    pub(super) fn scoped(&mut self, body: impl FnOnce(&mut Self) -> Emitted<()>) -> Emitted<()> {
        let top = self.code.use_var(self.top);
        body(self)?;
        self.code.def_var(self.top, top);
        Some(())
    }

    /// Calls a helper of the runtime, and bails if it returns zero.
    pub(super) fn help(&mut self, helper: *const (), arguments: &[Value]) -> Value {
        let mut signature = Signature::new(self.code.func.signature.call_conv);
        signature.params = vec![AbiParam::new(I64); 1 + arguments.len()];
        signature.returns = vec![AbiParam::new(I64)];
        let (signature, helper) =
            (self.code.import_signature(signature), self.constant(helper as i64));
        let call = self.code.ins().call_indirect(
            signature,
            helper.value,
            &[&[self.frame], arguments].concat(),
        );
        let (result, zero) = (self.code.inst_results(call)[0], self.constant(0));
        self.exit_if(IntCC::Equal, result, zero.value, Exit::Bail);
        result
    }

    /// One word of what a helper left in the frame.
    pub(super) fn result(&mut self, word: usize) -> Word {
        Word::any(self.read(offset_of!(Frame, words) + 8 * word))
    }
}

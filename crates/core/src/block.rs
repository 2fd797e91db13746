use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::{MemoryClaim, Meter, Result};

/// A large zeroed array, counted against the memory limit.
#[derive(Debug)]
pub struct Block<T> {
    cells: system::Zeroed<T>,
    _claim: MemoryClaim,
}

impl<T: Pod> Block<T> {
    /// Makes `len` zeros. `purpose` names them in the error if they do not fit.
    pub fn zeroed(len: u64, meter: &Meter, purpose: &'static str) -> Result<Self> {
        let mut claim = meter.claim(purpose);
        claim.resize(len.saturating_mul(size_of::<T>() as u64))?;
        match usize::try_from(len).ok().and_then(system::Zeroed::new) {
            Some(cells) => Ok(Self { cells, _claim: claim }),
            None => Err(claim.refused()),
        }
    }
}

impl<T: Pod> Deref for Block<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.cells.memory)
    }
}

impl<T: Pod> DerefMut for Block<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.cells.memory)
    }
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::marker::PhantomData;

    use memmap2::MmapMut;

    /// A memory map, which unlike a `Vec` can ask for huge pages. Without them, page faults cost a
    /// fast table as much time as its arithmetic does.
    #[derive(Debug)]
    pub(super) struct Zeroed<T> {
        pub(super) memory: MmapMut,
        _cells: PhantomData<T>,
    }

    impl<T> Zeroed<T> {
        pub(super) fn new(len: usize) -> Option<Self> {
            let memory = MmapMut::map_anon(len.checked_mul(size_of::<T>())?).ok()?;
            // This is only a hint, and the block works the same without it.
            #[cfg(target_os = "linux")]
            let _ = memory.advise(memmap2::Advice::HugePage);
            Some(Self { memory, _cells: PhantomData })
        }
    }
}

#[cfg(target_family = "wasm")]
mod system {
    #[derive(Debug)]
    pub(super) struct Zeroed<T> {
        pub(super) memory: Vec<T>,
    }

    impl<T: bytemuck::Pod> Zeroed<T> {
        pub(super) fn new(len: usize) -> Option<Self> {
            let mut memory = Vec::new();
            memory.try_reserve_exact(len).ok()?;
            memory.resize(len, T::zeroed());
            Some(Self { memory })
        }
    }
}

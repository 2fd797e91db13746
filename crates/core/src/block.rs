use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::{Claim, Meter, Result};

/// A large zeroed array, counted against the memory limit.
///
/// Unlike a `Vec` it asks for huge pages: otherwise page faults cost a fast table as much time as
/// its arithmetic does.
#[derive(Debug)]
pub struct Block<T> {
    pages: MmapMut,
    _claim: Claim,
    _cells: PhantomData<T>,
}

impl<T: Pod> Block<T> {
    /// `len` zeros; `purpose` names them in the error if they do not fit.
    pub fn zeroed(len: u64, meter: &Meter, purpose: &'static str) -> Result<Self> {
        let mut claim = meter.claim(purpose);
        let size = len.saturating_mul(size_of::<T>() as u64);
        claim.resize(size)?;
        let pages = usize::try_from(size).ok().and_then(|size| MmapMut::map_anon(size).ok());
        let pages = pages.ok_or_else(|| claim.refused())?;
        // Only a hint: the block works the same without it.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self { pages, _claim: claim, _cells: PhantomData })
    }
}

impl<T: Pod> Deref for Block<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.pages)
    }
}

impl<T: Pod> DerefMut for Block<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.pages)
    }
}

//! JavaScript cannot make a string inside WebAssembly's memory, so it asks for the room.

/// Returns `length` bytes that are all zero.
#[unsafe(no_mangle)]
pub extern "C" fn deckbench_alloc(length: usize) -> *mut u8 {
    Box::into_raw(vec![0_u8; length].into_boxed_slice()).cast()
}

/// Frees what [`deckbench_alloc`] returned.
///
/// # Safety
///
/// `bytes` came from that function with this `length`, and is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deckbench_free(bytes: *mut u8, length: usize) {
    // SAFETY: The caller has promised it.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(bytes, length)) });
}

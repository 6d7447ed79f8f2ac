//! AEGIS-128X as a MAC, for ../subjects.h. Each message is hashed under the key that was last set.

use std::cell::RefCell;

macro_rules! export {
    ($mac:ty, $state:ident, $set_key:ident, $hash:ident) => {
        thread_local!(static $state: RefCell<$mac> = RefCell::new(<$mac>::new(&[0; 16])));

        #[no_mangle]
        extern "C" fn $set_key(key: &[u8; 16]) {
            $state.set(<$mac>::new(key));
        }

        /// `message` must point to `length` bytes.
        #[no_mangle]
        unsafe extern "C" fn $hash(message: *const u8, length: usize, tag: &mut [u8; 16]) {
            $state.with_borrow_mut(|mac| {
                mac.update(std::slice::from_raw_parts(message, length));
                *tag = mac.finalize_and_reset();
            });
        }
    };
}

export!(aegis::aegis128x2::Aegis128X2Mac<16>, X2, aegis_x2_set_key, aegis_x2_hash);
export!(aegis::aegis128x4::Aegis128X4Mac<16>, X4, aegis_x4_set_key, aegis_x4_hash);

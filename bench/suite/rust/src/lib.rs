//! Each crate's one-shot call, with its digest as the bytes that brwhash gives.

use ghash::universal_hash::{KeyInit, UniversalHash};
use highway::{HighwayHash, HighwayHasher};
use sha2::Digest;
use siphasher::sip::{SipHasher13, SipHasher24};
use wasm_bindgen::prelude::*;

fn sized<const N: usize>(key: &[u8]) -> Result<[u8; N], JsError> {
    key.try_into()
        .map_err(|_| JsError::new(&format!("key must be {N} bytes, got {}", key.len())))
}

fn bytes_of(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[wasm_bindgen]
pub fn poly1305(key: &[u8], message: &[u8]) -> Result<Vec<u8>, JsError> {
    let hasher = poly1305::Poly1305::new(&sized::<32>(key)?.into());
    Ok(hasher.compute_unpadded(message).to_vec())
}

#[wasm_bindgen]
pub fn sha256(message: &[u8]) -> Vec<u8> {
    sha2::Sha256::digest(message).to_vec()
}

#[wasm_bindgen]
pub fn sha512(message: &[u8]) -> Vec<u8> {
    sha2::Sha512::digest(message).to_vec()
}

// The others keep their key, which spares each call a copy into the module.

#[wasm_bindgen]
pub struct Blake3([u8; 32]);

#[wasm_bindgen]
impl Blake3 {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &[u8]) -> Result<Blake3, JsError> {
        Ok(Blake3(sized(key)?))
    }

    pub fn hash(&self, message: &[u8]) -> Vec<u8> {
        blake3::keyed_hash(&self.0, message).as_bytes().to_vec()
    }
}

#[wasm_bindgen]
pub struct Ghash(ghash::GHash);

#[wasm_bindgen]
impl Ghash {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &[u8]) -> Result<Ghash, JsError> {
        Ok(Ghash(ghash::GHash::new(&sized::<16>(key)?.into())))
    }

    pub fn hash(&self, message: &[u8]) -> Vec<u8> {
        let mut hasher = self.0.clone();
        hasher.update_padded(message);
        hasher.finalize().to_vec()
    }
}

#[wasm_bindgen]
pub struct Sip([u8; 16]);

#[wasm_bindgen]
impl Sip {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &[u8]) -> Result<Sip, JsError> {
        Ok(Sip(sized(key)?))
    }

    pub fn hash24(&self, message: &[u8]) -> Vec<u8> {
        bytes_of(&[SipHasher24::new_with_key(&self.0).hash(message)])
    }

    pub fn hash13(&self, message: &[u8]) -> Vec<u8> {
        bytes_of(&[SipHasher13::new_with_key(&self.0).hash(message)])
    }
}

#[wasm_bindgen]
pub struct Highway(highway::Key);

#[wasm_bindgen]
impl Highway {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &[u8]) -> Result<Highway, JsError> {
        let key = sized::<32>(key)?;
        let (words, _) = key.as_chunks::<8>();
        let words = std::array::from_fn(|i| u64::from_le_bytes(words[i]));
        Ok(Highway(highway::Key(words)))
    }

    pub fn hash64(&self, message: &[u8]) -> Vec<u8> {
        bytes_of(&[HighwayHasher::new(self.0).hash64(message)])
    }

    pub fn hash128(&self, message: &[u8]) -> Vec<u8> {
        bytes_of(&HighwayHasher::new(self.0).hash128(message))
    }

    pub fn hash256(&self, message: &[u8]) -> Vec<u8> {
        bytes_of(&HighwayHasher::new(self.0).hash256(message))
    }
}

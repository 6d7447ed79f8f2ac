;; What to-js.ts puts in the place of each instruction that a function here is named after.
;;
;; JavaScript has neither 64-bit words nor unaligned ones. Left to itself, wasm2js would branch on
;; each carry, which is a secret, make a call for each product and rotation, and move single bytes.

(func $high (param $x i64) (result i32)
  (i32.wrap_i64 (i64.shr_u (local.get $x) (i64.const 32))))

(func $join (param $low i32) (param $high i32) (result i64)
  (i64.or
    (i64.extend_i32_u (local.get $low))
    (i64.shl (i64.extend_i32_u (local.get $high)) (i64.const 32))))

;; The carry is the top bit of (x & y) | ((x | y) & ~sum).
(func $i64.add (param $a i64) (param $b i64) (result i64)
  (local $x i32) (local $y i32) (local $sum i32)
  (local.set $x (i32.wrap_i64 (local.get $a)))
  (local.set $y (i32.wrap_i64 (local.get $b)))
  (local.set $sum (i32.add (local.get $x) (local.get $y)))
  (call $join
    (local.get $sum)
    (i32.add
      (i32.add (call $high (local.get $a)) (call $high (local.get $b)))
      (i32.shr_u
        (i32.or
          (i32.and (local.get $x) (local.get $y))
          (i32.and
            (i32.or (local.get $x) (local.get $y))
            (i32.xor (local.get $sum) (i32.const -1))))
        (i32.const 31)))))

;; The double x·y is within 2^10 of the true product, and taking off the low word costs as much again.
;; So the nearest multiple of 2^32 is exactly the high word.
(func $high_product (param $x i32) (param $y i32) (param $low i32) (result i32)
  (i32.trunc_f64_u
    (f64.add
      (f64.mul
        (f64.sub
          (f64.mul (f64.convert_i32_u (local.get $x)) (f64.convert_i32_u (local.get $y)))
          (f64.convert_i32_u (local.get $low)))
        (f64.const 0x1p-32))
      (f64.const 0.5))))

(func $i64.mul (param $a i64) (param $b i64) (result i64)
  (local $x i32) (local $y i32) (local $low i32)
  (local.set $x (i32.wrap_i64 (local.get $a)))
  (local.set $y (i32.wrap_i64 (local.get $b)))
  (local.set $low (i32.mul (local.get $x) (local.get $y)))
  (call $join
    (local.get $low)
    (i32.add
      (i32.add
        (i32.mul (local.get $x) (call $high (local.get $b)))
        (i32.mul (local.get $y) (call $high (local.get $a))))
      (call $high_product (local.get $x) (local.get $y) (local.get $low)))))

(func $i32.rotl (param $x i32) (param $n i32) (result i32)
  (i32.or
    (i32.shl (local.get $x) (local.get $n))
    (i32.shr_u (local.get $x) (i32.sub (i32.const 32) (local.get $n)))))

(func $i64.rotl (param $x i64) (param $n i64) (result i64)
  (i64.or
    (i64.shl (local.get $x) (local.get $n))
    (i64.shr_u (local.get $x) (i64.sub (i64.const 64) (local.get $n)))))

;; These four stand only for an access that may be unaligned. Most are not, and no address is a secret.
(func $i32.load (param $offset i32) (param $base i32) (result i32)
  (local $at i32)
  (local.set $at (i32.add (local.get $base) (local.get $offset)))
  (if (result i32) (i32.and (local.get $at) (i32.const 3))
    (then (call $bytewise.load (local.get $at)))
    (else (i32.load (local.get $at)))))

(func $i64.load (param $offset i32) (param $base i32) (result i64)
  (call $join
    (call $i32.load (local.get $offset) (local.get $base))
    (call $i32.load (i32.add (local.get $offset) (i32.const 4)) (local.get $base))))

(func $i32.store (param $offset i32) (param $base i32) (param $x i32)
  (local $at i32)
  (local.set $at (i32.add (local.get $base) (local.get $offset)))
  (if (i32.and (local.get $at) (i32.const 3))
    (then (call $bytewise.store (local.get $at) (local.get $x)))
    (else (i32.store (local.get $at) (local.get $x)))))

(func $i64.store (param $offset i32) (param $base i32) (param $x i64)
  (call $i32.store (local.get $offset) (local.get $base) (i32.wrap_i64 (local.get $x)))
  (call $i32.store
    (i32.add (local.get $offset) (i32.const 4)) (local.get $base) (call $high (local.get $x))))

;; These two stay functions, which keeps the code small.
(func $bytewise.load (param $at i32) (result i32)
  (i32.load align=1 (local.get $at)))

(func $bytewise.store (param $at i32) (param $x i32)
  (i32.store align=1 (local.get $at) (local.get $x)))

package brwhash

import "math/bits"

// This file is decbrwhash1305 of docs/algorithms.md. A message is cut into rows of four blocks, and
// stream j is block j of every row. Each stream has its own BRW polynomial in τ, which is a sum of
// trees: one of 2^k rows for each bit k ≥ 2 in the count of rows, and then the last 0 to 3 rows.
// Four rows are a group, and each group closes one tree, as adding 1 to a binary counter does.
const (
	streams   = 4
	blockSize = 16
	rowSize   = streams * blockSize
	groupSize = 4 * rowSize
)

// A level's elements are products, or τ itself. With under 64 levels, any sum of trees is a factor.
type level struct {
	power element          // τ^(2^k), at level k.
	trees [streams]element // Trees of 2^k rows, in use while bit k of the row count is set.
}

// A brw is the hash's state for one message.
type brw struct {
	length  uint64
	levels  []level         // One for each bit in the count of rows begun, and one more.
	pending [groupSize]byte // The bytes after the last whole group, and then zeros.
}

// newBRW starts a message. It allocates nothing until the levels outgrow the given storage.
func newBRW(tau element, storage []level) brw {
	storage[0].power = tau
	return brw{levels: storage[:1]}
}

func (h *brw) rows() uint64 { return (h.length + rowSize - 1) / rowSize }

// grow adds the levels that the length needs.
func (h *brw) grow() {
	count := bits.Len64(h.rows()) + 1
	if count > cap(h.levels) {
		moved := make([]level, len(h.levels), count+4)
		copy(moved, h.levels)
		wipeAll(h.levels)
		h.levels = moved
	}
	for k := len(h.levels); k < count; k++ {
		h.levels = h.levels[:k+1]
		h.levels[k].power = mul(h.levels[k-1].power, h.levels[k-1].power)
	}
}

func (h *brw) write(data []byte) {
	held := h.length % groupSize
	rows := (h.length - held) / rowSize
	h.length += uint64(len(data))
	h.grow()

	if held > 0 {
		data = data[copy(h.pending[held:], data):]
		if h.length/rowSize < rows+4 {
			return
		}
		rows += 4
		h.closeTrees(&h.levels[bits.TrailingZeros64(rows)].trees, &h.pending, rows)
		clear(h.pending[:])
	}
	for ; len(data) >= groupSize; data = data[groupSize:] {
		rows += 4
		h.closeTrees(&h.levels[bits.TrailingZeros64(rows)].trees, (*[groupSize]byte)(data), rows)
	}
	copy(h.pending[:], data)
}

// block returns stream j's block in a row of the group.
func block(group *[groupSize]byte, row, j int) element {
	return load(group[row*rowSize+j*blockSize:])
}

// threeRows computes each stream's BRW(M1, M2, M3) = (τ + M1)(τ² + M2) + M3.
func (h *brw) threeRows(sums *[streams]element, group *[groupSize]byte) {
	tau, square := h.levels[0].power, h.levels[1].power
	for j := range streams {
		product := mul(add(tau, block(group, 0, j)), add(square, block(group, 1, j)))
		sums[j] = add(product, block(group, 2, j))
	}
}

// closeTrees computes each stream's tree that ends with the group, and so with row number `rows`.
// That tree has 2^k rows, where k is the lowest set bit of `rows`, and it is
//
//	(BRW(M1, M2, M3) + the trees of levels 2 to k − 1) · (τ^(2^k) + M4)
func (h *brw) closeTrees(trees *[streams]element, group *[groupSize]byte, rows uint64) {
	k := bits.TrailingZeros64(rows)
	h.threeRows(trees, group)
	for i := 2; i < k; i++ {
		addEach(trees, &h.levels[i].trees)
	}
	power := h.levels[k].power
	for j := range streams {
		trees[j] = mul(trees[j], add(power, block(group, 3, j)))
	}
}

func addEach(sums, terms *[streams]element) {
	for j := range streams {
		sums[j] = add(sums[j], terms[j])
	}
}

// sum returns the hash of the message so far as a product, and changes nothing.
func (h *brw) sum() element {
	rows, tau := h.rows(), h.levels[0].power

	// Each stream starts with the polynomial of the pending rows, which padding may make a whole
	// group.
	var q [streams]element
	stored := rows &^ 3 // Its bits are the levels whose trees count.
	switch pending := &h.pending; (h.length%groupSize + rowSize - 1) / rowSize {
	case 1:
		for j := range streams {
			q[j] = block(pending, 0, j)
		}
	case 2:
		for j := range streams {
			q[j] = add(mul(block(pending, 0, j), tau), block(pending, 1, j))
		}
	case 3:
		h.threeRows(&q, pending)
	case 4:
		h.closeTrees(&q, pending, rows)
		stored &= stored - 1
	}
	for ; stored != 0; stored &= stored - 1 {
		addEach(&q, &h.levels[bits.TrailingZeros64(stored)].trees)
	}

	// With d the power of 2 above the count of rows, the hash is τ·(τ·Q + L), where
	// Q = Q1·τ^3d + Q2·τ^2d + Q3·τ^d + Q4 and L is the length in bits.
	spacing, joined := h.levels[bits.Len64(rows)].power, q[0]
	for j := 1; j < streams; j++ {
		joined = add(mul(joined, spacing), q[j])
	}
	wipe(&q)
	return mul(tau, add(mul(tau, joined), element{h.length << 3, h.length >> 61, 0}))
}

// reset starts another message under the same τ.
func (h *brw) reset() {
	h.length = 0
	clear(h.pending[:])
}

func (h *brw) destroy() {
	wipeAll(h.levels)
	wipe(&h.pending)
}

package store

import (
	"errors"
	"fmt"
	"slices"
)

// A visitor is shown a file's contents in the order of their keys.
type visitor interface {
	// enter reports whether to go into a bucket.
	enter(b bucket, sequence uint64) bool
	// record is given a value that is still wrapped.
	record(b bucket, key string, value []byte)
	// torn is told of a page of the bucket that bbolt must not be given. The walk goes on with
	// whatever can be made out of it.
	torn(b bucket, flaw error)
}

// A walk reads a file that nobody writes to, without bbolt. Whatever the damage, it ends, and it
// reads nothing outside the file.
type walk struct {
	file    *file
	visitor visitor
	meter   *meter // may be nil

	// visits counts the readings of each page. A second one is allowed, since the first may have
	// followed a wrong pointer.
	visits []uint8
	// uses counts the references to each page that are not known to be wrong.
	uses []uint8
	// above are the pages that lead to the one being read.
	above []uint64
}

// A subtree is a page as its parent describes it.
type subtree struct {
	bucket      bucket
	page        uint64
	first, next []byte
	doubtful    bool
}

func (f *file) walk(v visitor, m *meter) *walk {
	w := &walk{file: f, visitor: v, meter: m, visits: make([]uint8, f.meta.Pages), uses: make([]uint8, f.meta.Pages)}
	w.descend(subtree{page: f.meta.Root})
	return w
}

func (w *walk) descend(t subtree) {
	n, err := w.read(t)
	if err != nil {
		w.visitor.torn(t.bucket, fmt.Errorf("page %d: %w", t.page, err))
		return
	}
	if n.flaw != nil {
		w.visitor.torn(t.bucket, fmt.Errorf("page %d: %w", t.page, n.flaw))
		t.doubtful = true
	}
	if !t.doubtful {
		for page := range uint64(n.Overflow) + 1 {
			w.use(t.page + page)
		}
	}
	w.above = append(w.above, t.page)
	w.visit(t, n)
	w.above = w.above[:len(w.above)-1]
}

func (w *walk) read(t subtree) (*node, error) {
	switch {
	case t.page < 2 || t.page >= w.file.meta.Pages:
		return nil, errors.New("it is not in the file")
	case w.visits[t.page] == 2 || slices.Contains(w.above, t.page):
		return nil, errors.New("it is reached again and again")
	}
	w.visits[t.page]++
	n, err := w.file.readNode(t.page, w.file.meta.Pages)
	if err != nil {
		return nil, err
	}
	if w.meter != nil {
		w.meter.advance(len(n.data))
	}
	n.require(n.within(t.first, t.next), "its keys are not those that lead to it")
	return n, nil
}

func (w *walk) visit(t subtree, n *node) {
	for i, e := range n.elements {
		switch {
		case n.isBranch():
			child := subtree{t.bucket, e.child, n.key(e), t.next, t.doubtful}
			if i+1 < len(n.elements) {
				child.next = n.key(n.elements[i+1])
			}
			w.descend(child)
		case !e.nested:
			w.visitor.record(t.bucket, string(n.key(e)), n.value(e))
		case t.page == 0 || len(n.value(e)) < bucketHeaderSize:
			w.visitor.torn(t.bucket, errors.New("a record is marked as a bucket"))
		default:
			w.open(subtree{bucket: t.bucket.child(string(n.key(e))), doubtful: t.doubtful}, n.value(e))
		}
	}
}

// open goes into a nested bucket, which value describes.
func (w *walk) open(t subtree, value []byte) {
	if !w.visitor.enter(t.bucket, native.Uint64(value[numberSize:])) {
		return
	}
	root, inline := native.Uint64(value), value[bucketHeaderSize:]
	if len(inline) == 0 {
		t.page = root
		w.descend(t)
		return
	}
	n, err := inlineNode(inline)
	if err != nil {
		w.visitor.torn(t.bucket, err)
		return
	}
	n.require(root == 0, "it is both inline and on a page")
	if n.flaw != nil {
		w.visitor.torn(t.bucket, n.flaw)
	}
	w.visit(t, n)
}

func (w *walk) use(page uint64) {
	if page < uint64(len(w.uses)) && w.uses[page] < 2 {
		w.uses[page]++
	}
}

// account requires that no page has two uses, counting being free as one. A write would then spoil
// the other. If the walk saw the whole file, it also requires that every page has a use.
func (w *walk) account(whole bool) error {
	free, ok := w.file.freelist()
	if !ok {
		return errors.New("its list of free pages is unreadable")
	}
	for _, page := range append(free, 0, 1) {
		w.use(page)
	}
	if page := slices.Index(w.uses, 2); page >= 0 {
		return fmt.Errorf("page %d has two uses", page)
	}
	if page := slices.Index(w.uses, 0); page >= 0 && whole {
		return fmt.Errorf("page %d is neither used nor free", page)
	}
	return nil
}

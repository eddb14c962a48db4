package store

import "fmt"

// Compact rewrites a stopped bot's database without its free pages, and so without any trace of
// what was deleted. o.Key is its present key and newKey the one it gets: the same to keep it,
// another to add or change it, empty to remove it. Backups keep the key they were made with.
//
// A damaged game is named to [Options.Found], and stays damaged. The old file is replaced only when
// the new one has been checked and has no other damage.
func Compact(path, newKey string, o Options) error {
	f, err := openForReading(resolve(path), o)
	if err != nil {
		return err
	}
	defer f.close()
	h, err := newHeader(f.format, newKey)
	if err != nil {
		return err
	}
	m := newMeter(f, o, 3)
	s, err := f.checkForRewrite(o, m)
	if err != nil {
		return err
	}
	staged, err := stage(f.path)
	if err != nil {
		return explain(err)
	}
	defer staged.discard()
	o.Key = newKey
	if err := s.rewrite(staged, h, o, m, func(GameID) bool { return true }); err != nil {
		return fmt.Errorf("%s was left as it was: %w", path, err)
	}
	f.makeWay()
	return explain(staged.replace())
}

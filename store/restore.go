package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// Restore puts a checked copy of backup at path, where no bot may be running. o.Key is the
// backup's key, and its damaged games are named to [Options.Found].
// The file that was there, sound or not, is kept beside it under the name that
// Restore returns; that is empty when there was none.
func Restore(path, backup string, o Options) (kept string, err error) {
	path = resolve(path)
	if path == resolve(backup) {
		return "", fmt.Errorf("%s is the database itself; name one of its backups", backup)
	}
	// Holding its lock keeps a bot from starting on the old file. None can start on one that cannot be opened.
	current, err := openPages(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err == nil {
		defer current.close()
	} else if !missing && !errors.Is(err, ErrDamaged) {
		return "", refusal(path, err)
	}

	source, err := openForReading(backup, o)
	if err != nil {
		return "", err
	}
	defer source.close()
	staged, _, err := source.verifiedCopy(path, o)
	if err != nil {
		return "", err
	}
	defer staged.discard()
	if missing {
		return "", explain(staged.publish())
	}
	current.makeWay()
	if kept, err = setAside(path); err != nil {
		return "", explain(err)
	}
	return kept, explain(staged.replace())
}

// setAside gives a file a second name if it can, so that a crash never finds its first one empty.
func setAside(path string) (string, error) {
	base := path + ".replaced-" + time.Now().UTC().Format(stampLayout)
	kept := base
	for n := 2; vacant(kept) != nil; n++ {
		kept = fmt.Sprintf("%s-%d", base, n)
	}
	if os.Link(path, kept) == nil {
		return kept, nil
	}
	return kept, os.Rename(path, kept)
}

// makeWay readies a file, if any, to be replaced. Windows replaces no open file, which guards it
// there as the lock does elsewhere.
func (f *file) makeWay() {
	if f != nil && runtime.GOOS == "windows" {
		_ = f.close() // it was only read
	}
}

// resolve follows symbolic links, so that replacing a database replaces the file and not the link.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

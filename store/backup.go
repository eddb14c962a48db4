package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	backupsKept    = 7
	backupInterval = 24 * time.Hour

	stampLayout   = "20060102T150405Z"
	soundSuffix   = ".bak"
	damagedSuffix = ".damaged"
)

// Backup copies the running database into [Options.BackupDir], syncs and checks the copy, deletes
// all but the last seven, and returns its path. Commits go on meanwhile. The copy has the
// database's key.
//
// A copy that fails its check still holds every other game. It is kept, with a name that ends in
// ".damaged", and its path is returned with ErrDamaged. It displaces only the last such copy.
func (db *DB) Backup(now time.Time) (string, error) {
	db.backups.Lock()
	defer db.backups.Unlock()
	path, err := db.backUp(now)
	if path == "" {
		return "", err
	}
	folder := backupsOf(db.path, db.options)
	if err != nil {
		return path, errors.Join(err, folder.prune(damagedSuffix, 1, path))
	}
	return path, errors.Join(folder.prune(soundSuffix, backupsKept, path), folder.prune(damagedSuffix, 0, ""))
}

// BackupDue reports whether the backup folder has no copy from within a day of now.
func (db *DB) BackupDue(now time.Time) (bool, error) {
	copies, err := backupsOf(db.path, db.options).list()
	recent := func(c backupCopy) bool { return c.suffix != stagedSuffix && now.Sub(c.at).Abs() < backupInterval }
	return !slices.ContainsFunc(copies, recent), err
}

// backUp returns a path whenever it has kept a copy.
func (db *DB) backUp(now time.Time) (string, error) {
	folder := backupsOf(db.path, db.options)
	// What a crash left half written may be what fills the disk.
	if err := folder.prune(stagedSuffix, 0, ""); err != nil {
		return "", err
	}
	// An upgrade that is killed may start again within the second.
	for vacant(folder.name(now, soundSuffix)) != nil || vacant(folder.name(now, damagedSuffix)) != nil {
		now = now.Add(time.Second)
	}
	staged, err := stage(folder.name(now, soundSuffix))
	if err != nil {
		return "", explain(err)
	}
	defer staged.discard()
	m := newMeter(db.file, db.options, 2)
	if err := db.copyTo(staged, m); err != nil {
		return "", err
	}
	report, verdict := staged.verify(db.options, m)
	if verdict != nil {
		if len(report.Problems) == 0 {
			return "", verdict
		}
		staged.target = folder.name(now, damagedSuffix)
	}
	if err := staged.publish(); err != nil {
		return "", explain(err)
	}
	return staged.target, verdict
}

// Backup copies a stopped bot's database to dest, which must not exist, and returns dest. An empty
// dest stands for a dated name in [Options.BackupDir]. It keeps only a copy that passes [Check].
func Backup(path, dest string, o Options) (string, error) {
	f, err := openForReading(path, o)
	if err != nil {
		return "", err
	}
	defer f.close()
	dest = cmp.Or(dest, backupsOf(path, o).name(time.Now(), soundSuffix))
	if err := vacant(dest); err != nil {
		return "", err
	}
	staged, err := f.verifiedCopy(dest, o)
	if err != nil {
		return "", err
	}
	defer staged.discard()
	return dest, explain(staged.publish())
}

// verifiedCopy stages a sound copy of the file for target.
func (f *file) verifiedCopy(target string, o Options) (staged, error) {
	s, err := stage(target)
	if err != nil {
		return s, explain(err)
	}
	m := newMeter(f, o, 2)
	if err = f.copyTo(s, m); err == nil {
		_, err = s.verify(o, m)
	}
	if err != nil {
		s.discard()
		return s, fmt.Errorf("%s was not copied: %w", f.path, err)
	}
	return s, nil
}

// copyTo copies the file page for page and syncs the copy, in one pass of the meter.
func (f *file) copyTo(s staged, m *meter) error {
	out, err := os.OpenFile(s.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	err = f.view(func(tx *Tx) error {
		_, err := tx.bolt.WriteTo(io.MultiWriter(out, m))
		return err
	})
	if err := cmp.Or(err, out.Sync(), out.Close()); err != nil {
		return explain(err)
	}
	m.endPass()
	return nil
}

// verify reads the staged file back and checks it, in one pass of the meter.
func (s staged) verify(o Options, m *meter) (Report, error) {
	f, err := openForReading(s.path, o)
	if err != nil {
		return Report{}, err
	}
	defer f.close()
	return f.check(o, m)
}

// A backupFolder holds one database's copies, and may hold other files, which are left alone.
type backupFolder struct{ dir, prefix string }

type backupCopy struct {
	path, suffix string
	at           time.Time
}

func backupsOf(path string, o Options) backupFolder {
	return backupFolder{cmp.Or(o.BackupDir, path+".backups"), filepath.Base(path) + "-"}
}

func (b backupFolder) name(at time.Time, suffix string) string {
	return filepath.Join(b.dir, b.prefix+at.UTC().Format(stampLayout)+suffix)
}

// list returns the copies, oldest first.
func (b backupFolder) list() (copies []backupCopy, _ error) {
	entries, err := os.ReadDir(b.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), b.prefix)
		stamp, _, _ := strings.Cut(rest, ".")
		suffix := filepath.Ext(rest)
		ours = ours && (suffix == stagedSuffix || rest == stamp+soundSuffix || rest == stamp+damagedSuffix)
		if at, err := time.Parse(stampLayout, stamp); ours && err == nil {
			copies = append(copies, backupCopy{filepath.Join(b.dir, entry.Name()), suffix, at})
		}
	}
	return copies, nil
}

// prune keeps the newest copies of one kind. The one just written counts first, whatever the clock
// said when the others were.
func (b backupFolder) prune(suffix string, keep int, written string) error {
	copies, err := b.list()
	copies = slices.DeleteFunc(copies, func(c backupCopy) bool { return c.suffix != suffix || c.path == written })
	if written != "" {
		keep--
	}
	for _, c := range copies[:max(0, len(copies)-keep)] {
		err = errors.Join(err, os.Remove(c.path))
	}
	return err
}

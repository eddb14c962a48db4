package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
)

// bbolt's page check can crash or spin on a bad page, beyond the reach of recover. So the program
// runs it in a copy of itself, started with pageCheckFlag and a path.
const pageCheckFlag = "--internal-check-pages"

const (
	pageCheckStarted = "checking pages\n" // tells a crash in the check from a child that never got there
	maxPageFindings  = 5
	pageCheckGrace   = time.Minute
	pageCheckMemory  = 64 << 20 // and an eighth of the file
	pageCheckRate    = 1 << 20  // bytes a second, far below any disk's
)

// The hook is here, not in main, so that every program and test that can call Check can also serve it.
func init() {
	if len(os.Args) != 3 || os.Args[1] != pageCheckFlag {
		return
	}
	debug.SetMaxStack(64 << 20) // pages that form a loop end the child sooner
	if err := printPageFindings(os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		syscall.Exit(1)
	}
	syscall.Exit(0) // os.Exit would linger for a second under the race detector
}

func printPageFindings(path string) error {
	f, err := openPages(path)
	if err != nil {
		return err
	}
	tx, err := f.bolt.Begin(false) // ends with the process, since the check may still be running
	if err != nil {
		return err
	}
	fmt.Print(pageCheckStarted)
	go limitMemory(pageCheckMemory + uint64(tx.Size())/8)
	printed := 0
	for finding := range tx.Check(bolt.WithKVStringer(shortHex{})) {
		fmt.Printf("%.200s\n", firstLine(finding.Error()))
		if printed++; printed == maxPageFindings {
			break
		}
	}
	return nil
}

// limitMemory ends the child before a page that claims billions of others exhausts the machine.
func limitMemory(limit uint64) {
	for range time.Tick(20 * time.Millisecond) {
		var stats runtime.MemStats
		if runtime.ReadMemStats(&stats); stats.HeapAlloc > limit {
			fmt.Fprintln(os.Stderr, "it needed more memory than a sound file can")
			syscall.Exit(1)
		}
	}
}

// shortHex keeps a length from a bad page from filling memory with hex.
type shortHex struct{}

func (shortHex) KeyToString(k []byte) string   { return fmt.Sprintf("%.32x", k) }
func (shortHex) ValueToString(v []byte) string { return fmt.Sprintf("%.32x", v) }

// checkPages returns what is wrong with the file's pages. An error means that they were not checked.
func checkPages(path string, size int64) ([]string, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("start the page check: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), pageCheckGrace+time.Duration(size/pageCheckRate)*time.Second)
	defer cancel()
	var stderr bytes.Buffer
	child := exec.CommandContext(ctx, program, pageCheckFlag, path)
	child.Stderr = &stderr
	stdout, err := child.Output()
	return pageFindings(string(stdout), stderr.String(), err, ctx.Err() != nil)
}

func pageFindings(stdout, stderr string, exit error, timedOut bool) (findings []string, _ error) {
	_, lines, started := strings.Cut(stdout, pageCheckStarted)
	for line := range strings.Lines(lines) {
		findings = append(findings, strings.TrimSpace(line))
	}
	switch {
	case started && exit == nil:
		return findings, nil
	case started && timedOut:
		return append(findings, "the page check did not finish"), nil
	case started && stderr != "":
		return append(findings, "the page check crashed: "+firstLine(stderr)), nil
	}
	// A child that was killed from outside says nothing about the file.
	return nil, errors.Join(fmt.Errorf("the page check could not run; try again. %s", firstLine(stderr)), exit)
}

// mayLoop reports whether a finding makes it unsafe for this process to walk the file's pages.
func mayLoop(finding string) bool {
	return strings.Contains(finding, "multiple references") || strings.Contains(finding, "stack exceeds")
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

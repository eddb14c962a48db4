package main

import (
	"fmt"
	"io"
	"time"
)

const progressEvery = 2 * time.Second

// progress prints a line now and then, which suits a log as well as a terminal. Short work prints none.
func progress(w io.Writer, work string, now func() time.Time) func(done, total int64) {
	last := now()
	return func(done, total int64) {
		if at := now(); at.Sub(last) >= progressEvery {
			last = at
			fmt.Fprintf(w, "%s: %d%%\n", work, 100*done/total)
		}
	}
}

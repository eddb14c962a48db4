package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set with -ldflags "-X main.release=…" where the build cannot see git.
var release string

type version struct{}

func (version) Run(c console) error {
	_, err := fmt.Fprintf(c.out, "tribo %s (%s, %s/%s)\n", versionName(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// versionName is the tag or the commit that Go stamped into the program.
func versionName() string {
	var stamped string
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = info.Main.Version
	}
	return cmp.Or(release, stamped, "(devel)")
}

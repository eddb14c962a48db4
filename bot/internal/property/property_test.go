package property_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tribo/bot/internal/command"
	"tribo/bot/internal/referee"
)

// A few games from a fixed seed, unless the command line asks for more: -rapid.checks 200 -rapid.seed 0.
func init() {
	for name, value := range map[string]string{"rapid.checks": "2", "rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// TestRandomGames plays every system through its commands, suggestions and buttons, and checks the
// properties in property_checks_test.go at every interaction.
func TestRandomGames(t *testing.T) {
	forEachSystem(t, func(t *testing.T, system *command.System) {
		accepted := map[string]int{}
		playRandomly(t, system, 16, func(g *randomGame) {
			g.t.Cleanup(func() {
				for path, n := range g.accepted {
					accepted[path] += n
				}
			})
		})
		var moves, never []string
		for _, cmd := range system.Commands {
			if cmd.Move == nil {
				continue
			}
			if moves = append(moves, cmd.Path); accepted[cmd.Path] == 0 {
				never = append(never, cmd.Path)
			}
		}
		var counts []string
		for _, path := range slices.Sorted(maps.Keys(accepted)) {
			counts = append(counts, fmt.Sprint(path, " ", accepted[path]))
		}
		t.Logf("accepted: %s\nnever: %s", strings.Join(counts, ", "), strings.Join(never, ", "))
		require.LessOrEqual(t, len(never), len(moves)/3, "the games stay too shallow to try these moves: %q", never)
	})
}

func forEachSystem(t *testing.T, test func(*testing.T, *command.System)) {
	t.Parallel()
	for _, system := range referee.Registry().Systems {
		t.Run(system.Rules.Key, func(t *testing.T) {
			t.Parallel()
			test(t, system)
		})
	}
}

// playRandomly plays games of some spells. Each spell has a seed, and zero leaves it out, so that
// a failing game shrinks to the spells that matter.
func playRandomly(t *testing.T, system *command.System, spells int, prepare func(*randomGame)) {
	const stepsInSpell = 20
	rapid.Check(t, func(rt *rapid.T) {
		seeds := rapid.SliceOfN(rapid.Uint64(), spells, spells).Draw(rt, "spells")
		// In a bubble no answer is ever slow enough to be deferred, however loaded the machine.
		rapid.SyncTest(rt, func(rt *rapid.T) {
			g := newRandomGame(rapidTB{t, rt}, system)
			prepare(g)
			for n, seed := range seeds {
				g.random = rand.New(rand.NewPCG(seed, uint64(n)))
				g.order("/game settings pace:" + oneOf(g.random, "open", "open", "turns"))
				for i := 0; i < stepsInSpell && seed != 0; i++ {
					g.step()
				}
			}
			g.closeAllWindows()
			for g.twin == nil && len(g.game.Undoable) > 0 { // a twin's sealed moves shorten its reach
				g.order("/gm undo")
			}
		})
	})
}

// rapidTB lets a rig live and fail within one of rapid's cases.
type rapidTB struct {
	testing.TB
	rapid *rapid.T
}

func (t rapidTB) Cleanup(f func())                  { t.rapid.Cleanup(f) }
func (t rapidTB) Errorf(format string, args ...any) { t.rapid.Errorf(format, args...) }
func (t rapidTB) Fatalf(format string, args ...any) { t.rapid.Fatalf(format, args...) }
func (t rapidTB) Logf(format string, args ...any)   { t.rapid.Logf(format, args...) }
func (t rapidTB) FailNow()                          { t.rapid.FailNow() }

func (t rapidTB) TempDir() string {
	dir, err := os.MkdirTemp("", "tribo")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

package demo

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// browserPatience bounds the whole test. Every step waits for a condition, and none for a time.
const browserPatience = 5 * time.Minute

func findBrowser(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("TRIBO_REQUIRE_BROWSER") != "" {
		t.Fatal("TRIBO_REQUIRE_BROWSER is set, and there is no Chromium or Chrome on the PATH")
	}
	t.Skip("no Chromium or Chrome on the PATH")
	return ""
}

// A phone is a browser 390 px wide, open at a table.
type phone struct {
	t     *testing.T
	ctx   context.Context
	table *table
}

func newPhone(t *testing.T) phone {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	table := newTable(t)
	server := httptest.NewServer(newSite(table, zerolog.Nop()))
	t.Cleanup(server.Close)
	ctx, cancel := context.WithTimeout(context.Background(), browserPatience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	p := phone{t, ctx, table}
	p.do(chromedp.EmulateViewport(390, 780), chromedp.Navigate(server.URL))
	p.sees("#feed", "back the roof job")
	return p
}

func (p phone) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

// until waits for an expression to hold while no action is under way.
func (p phone) until(format string, args ...any) {
	p.t.Helper()
	holds := fmt.Sprintf(format, args...)
	_, err := chromedp.Run(p.ctx, chromedp.Poll[bool]("!document.body.ariaBusy && !!("+holds+")",
		chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		shown, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.body.innerText.slice(-1500)`))
		p.t.Fatalf("%s: %v\nThe page ends:\n%s", holds, err, shown)
	}
}

// sees waits for text to be shown, and for nothing to scroll sideways.
func (p phone) sees(selector, text string) {
	p.t.Helper()
	p.until(`((e) => e?.checkVisibility() && e.innerText.includes(%q))(document.querySelector(%q))`, text, selector)
	p.until(`[...document.querySelectorAll("html, #feed, #board, dialog")].every((e) => e.scrollWidth <= e.clientWidth)`)
}

// tap clicks the last match whose text starts with a label.
func (p phone) tap(selector, label string) {
	p.t.Helper()
	element := fmt.Sprintf(`[...document.querySelectorAll(%q)].findLast((e) => e.textContent.startsWith(%q))`, selector, label)
	p.until("%s", element)
	p.do(chromedp.Click(chromedp.JSPath(element)))
}

// become switches user, and waits until the messages are theirs.
func (p phone) become(user string) {
	p.t.Helper()
	p.tap("#people label", user)
	p.until(`document.querySelector("#feed").dataset.user === %q`, user)
}

func (p phone) keys(keys ...string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

func (p phone) send(line string) {
	p.t.Helper()
	p.tap("#line", "")
	p.keys(line, kb.Enter)
	p.until(`document.querySelector("#line").value === ""`)
}

// tabTo reaches an element with a few presses of Tab.
func (p phone) tabTo(id string) {
	p.t.Helper()
	for range 6 {
		p.keys(kb.Tab)
		focused, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("document.activeElement.id"))
		require.NoError(p.t, err)
		if focused == id {
			return
		}
	}
	p.t.Fatalf("Tab does not lead to #%s", id)
}

func TestInABrowser(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	for _, part := range []func(phone){bribeByKeyboard, decisionByTouch, payout, privateRepliesAndMenus, usersText, otherGames} {
		part(p)
	}
}

func bribeByKeyboard(p phone) {
	p.sees("#tip", "as Moth")
	p.tabTo("tip-show")
	p.keys(kb.Enter)
	p.until(`document.activeElement.textContent === "Accept"`)
	p.keys(kb.Enter)
	p.sees("#feed", "Moth 3 → 5")

	p.tabTo("line")
	p.keys("/brib")
	p.sees("#suggestions", "/static bribe")
	p.keys(kb.Tab)
	p.sees("#suggestions", "Juno") // from the bot's autocomplete
	p.keys(kb.ArrowUp, kb.Enter, "1 for:no hard feelings", kb.Enter)
	p.sees("#feed", "“no hard feelings”")
	assert.Equal(p.t, "1", fact(p.t, p.table, moth, "held"))
}

func decisionByTouch(p phone) {
	p.tap("#feed button", "Bid on A")
	p.sees("dialog", "Amount")
	p.keys("2", kb.Enter)
	p.sees("#tip", "as Juno")
	p.become(juno)
	p.tap("#feed button", "Accept")
	p.sees("#feed", "Juno 5 → 6")
	p.tap("#feed button", "Pass")
	p.sees("#feed", "Vex 4 → 1")
	assert.Equal(p.t, "A", fact(p.t, p.table, "", "operation"))
}

func payout(p phone) {
	p.become(gm)
	p.send("/chapter schedule in:1d")
	p.sees("#feed .message:last-child", "on Wed 2 Jan, 12:00")
	p.tap("#skip", "")
	p.sees("#feed", "Juno 6 → 7")
	p.tap("#show-board", "")
	p.sees("#board", "Chapter 2")
	p.send("/ledger chart")
	p.until(`document.querySelector("#feed .embed img")?.naturalWidth > 0`)
}

func privateRepliesAndMenus(p phone) {
	p.become(juno)
	p.until(`!document.querySelector("#feed .embed img")`) // the GM's chart
	p.send("/tribo")
	p.tap(".private button", "Confess")
	p.tap(".private summary", "")
	p.tap(".private details[open] button", "")
	p.sees("dialog", "Submit")
	p.tap("dialog button", "Submit")
	p.sees("#feed", "Juno 7 → ")
}

func usersText(p phone) {
	text := `<img src=x onerror=alert(1)> **&amp;** ` + strings.Repeat("w", 60)
	p.send(text)
	p.sees("#feed .message:last-child .talk", text)
	p.send("/static earn kind:acceptance for:" + text)
	p.sees("#feed .message:last-child .line", text)
}

func otherGames(p phone) {
	p.do(chromedp.Focus(chromedp.CSS("#channel")))
	for _, name := range []string{"Night Shift", "The Seep", "Last Train", "The Duel"} {
		p.keys(kb.ArrowDown)
		p.sees("#feed", name)
	}
}

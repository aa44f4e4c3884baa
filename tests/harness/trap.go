package harness

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
)

// Trap acts on every matching request until it is released.
type Trap struct {
	owner *Interceptor
	match Match
	// before may answer in the server's place, and after may lose the server's answer.
	before   func(connection, *http.Request, Request) (*http.Response, error)
	after    func(connection, *http.Request) error
	freezes  string
	released chan struct{}

	// remaining is negative when there is no limit.
	remaining int
	caught    []*Request
}

// Hold keeps requests from the server until the trap is released.
func (i *Interceptor) Hold(match Match) *Trap { return i.hold(match, -1) }

// HoldNext is Hold for the first matching request alone. Later ones overtake it.
func (i *Interceptor) HoldNext(match Match) *Trap { return i.hold(match, 1) }

func (i *Interceptor) hold(match Match, times int) *Trap {
	trap := &Trap{match: match, remaining: times}
	trap.before = func(c connection, raw *http.Request, _ Request) (*http.Response, error) {
		return nil, c.park(raw.Context(), trap)
	}
	return i.set(trap)
}

// HoldReply lets requests take effect, and keeps their replies from the client until the trap is released.
func (i *Interceptor) HoldReply(match Match) *Trap {
	trap := &Trap{match: match, remaining: -1}
	trap.after = func(c connection, raw *http.Request) error { return c.park(raw.Context(), trap) }
	return i.set(trap)
}

// Fail answers requests with an internal error, without sending them.
func (i *Interceptor) Fail(match Match) *Trap {
	const status = `{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"InternalError","message":"the harness failed this request","code":500}`
	return i.set(&Trap{match: match, remaining: -1, before: func(_ connection, raw *http.Request, _ Request) (*http.Response, error) {
		return &http.Response{
			StatusCode: http.StatusInternalServerError, Request: raw,
			Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(status)),
		}, nil
	}})
}

// DropReply lets requests take effect, and gives the client a network error.
func (i *Interceptor) DropReply(match Match) *Trap { return i.dropReply(match, -1) }

// DropNextReply is DropReply for the first matching request alone.
func (i *Interceptor) DropNextReply(match Match) *Trap { return i.dropReply(match, 1) }

func (i *Interceptor) dropReply(match Match, times int) *Trap {
	return i.set(&Trap{match: match, remaining: times, after: func(connection, *http.Request) error { return errReplyLost }})
}

// Delay slows requests down, each by as long as duration says.
func (i *Interceptor) Delay(match Match, duration func() time.Duration) *Trap {
	return i.set(&Trap{match: match, remaining: -1, before: func(c connection, raw *http.Request, _ Request) (*http.Response, error) {
		return nil, waitFor(raw.Context(), c.connected, time.After(duration()))
	}})
}

// Freeze holds back the watch events of a resource, so that its cache goes stale. Settle first, so
// that it is known what the cache holds.
func (i *Interceptor) Freeze(resource string) *Trap { return i.set(&Trap{freezes: resource}) }

func (i *Interceptor) set(trap *Trap) *Trap {
	trap.owner, trap.released = i, make(chan struct{})
	i.locked(func() { i.traps = append(i.traps, trap) })
	return trap
}

// Release removes the trap and lets go of what it holds.
func (t *Trap) Release() {
	t.owner.locked(func() {
		if at := slices.Index(t.owner.traps, t); at >= 0 {
			t.owner.traps = slices.Delete(t.owner.traps, at, at+1)
			close(t.released)
		}
	})
}

// Caught returns the requests that the trap has acted on.
func (t *Trap) Caught() []Request {
	t.owner.mu.Lock()
	defer t.owner.mu.Unlock()
	var caught []Request
	for _, r := range t.caught {
		caught = append(caught, *r)
	}
	return caught
}

// Await waits until the trap has caught a request, and returns the first.
func (t *Trap) Await() Request {
	GinkgoHelper()
	await(func() string {
		if len(t.Caught()) == 0 {
			return fmt.Sprintf("the trap caught none of %d requests", len(t.owner.Requests(Call("", ""))))
		}
		return ""
	})
	return t.Caught()[0]
}

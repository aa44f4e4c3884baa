package harness

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"

	"k8s.io/client-go/rest"
)

var (
	errDisconnected = errors.New("the harness has disconnected this client")
	errReplyLost    = errors.New("the harness has dropped the reply")
)

// Interceptor sits between a client and the API server. It records every request, and its traps
// hold, fail or lose the ones that a spec chooses.
type Interceptor struct {
	mu       sync.Mutex
	traps    []*Trap
	requests []*Request
	// moving counts the requests that are under way and not held. Watches do not count.
	moving  int
	senders sync.WaitGroup
	// connected ends when the client crashes. Clients made afterwards get a new one.
	connected context.Context
	hangUp    context.CancelFunc
}

// Requests returns the requests so far that match, in the order in which they were made.
func (i *Interceptor) Requests(match Match) []Request {
	i.mu.Lock()
	defer i.mu.Unlock()
	var found []Request
	for _, r := range i.requests {
		if match(*r) {
			found = append(found, *r)
		}
	}
	return found
}

func (i *Interceptor) last(count int) []string {
	i.mu.Lock()
	defer i.mu.Unlock()
	var last []string
	for _, r := range i.requests[max(0, len(i.requests)-count):] {
		last = append(last, r.String())
	}
	return last
}

// Forget empties the list of requests, so that a spec can look at what follows.
func (i *Interceptor) Forget() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.requests = nil
}

func (i *Interceptor) config() *rest.Config {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.connected == nil || i.connected.Err() != nil {
		i.connected, i.hangUp = context.WithCancel(context.Background())
	}
	connected := i.connected
	config := rest.CopyConfig(plane.config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return connection{i, connected, next} })
	return config
}

// disconnect refuses all further requests, and waits for those that the server already has.
func (i *Interceptor) disconnect() {
	i.mu.Lock()
	if i.hangUp != nil {
		i.hangUp()
	}
	i.mu.Unlock()
	i.senders.Wait()
}

type connection struct {
	*Interceptor
	connected context.Context
	next      http.RoundTripper
}

func (c connection) RoundTrip(raw *http.Request) (*http.Response, error) {
	r, raw, err := parseRequest(raw)
	if err != nil {
		return nil, err
	}
	if probe, ok := raw.Context().Value(probeKey{}).(*cacheProbe); ok {
		probe.frozen = c.freezing(r.Resource) != nil
		return c.next.RoundTrip(raw)
	}
	traps, admitted := c.admit(r)
	if !admitted {
		return nil, errDisconnected
	}
	defer c.senders.Done()
	defer c.locked(func() { c.moving-- })

	response, err := c.exchange(raw, r, traps)
	if err == nil && r.Verb == "watch" {
		response.Body = &watchBody{response.Body, c, r.Resource, raw.Context()}
	}
	return response, err
}

// admit records a request and springs the traps that it matches.
func (c connection) admit(r *Request) (sprung []*Trap, admitted bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.connected.Err() != nil {
		return nil, false
	}
	c.senders.Add(1)
	c.moving++
	c.requests = append(c.requests, r)
	activity.Add(1)
	for _, trap := range c.traps {
		if trap.match != nil && trap.remaining != 0 && trap.match(*r) {
			trap.remaining--
			sprung = append(sprung, trap)
		}
	}
	return sprung, true
}

func (c connection) exchange(raw *http.Request, r *Request, traps []*Trap) (*http.Response, error) {
	for _, trap := range traps {
		if trap.before == nil {
			continue
		}
		c.locked(func() { trap.caught = append(trap.caught, r) })
		if response, err := trap.before(c, raw, *r); response != nil || err != nil {
			return response, err
		}
	}
	response, err := c.send(raw, r)
	if err != nil {
		return nil, err
	}
	c.locked(func() { r.Status = response.StatusCode })
	for _, trap := range traps {
		if trap.after == nil {
			continue
		}
		c.locked(func() { trap.caught = append(trap.caught, r) })
		if err := trap.after(c, raw); err != nil {
			return nil, errors.Join(err, response.Body.Close())
		}
	}
	return response, nil
}

// send sees a request through even if its client gives up, so that none lands after a crash has been staged.
func (c connection) send(raw *http.Request, r *Request) (*http.Response, error) {
	if r.Verb == "watch" || r.Query.Has("follow") {
		return c.next.RoundTrip(raw)
	}
	response, err := c.next.RoundTrip(raw.WithContext(context.WithoutCancel(raw.Context())))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	buffered := *response
	buffered.Body = io.NopCloser(bytes.NewReader(body))
	return &buffered, err
}

// park holds a request until its trap is released. Meanwhile it does not keep the World from settling.
func (c connection) park(ctx context.Context, trap *Trap) error {
	c.locked(func() { c.moving-- })
	defer c.locked(func() { c.moving++ })
	return waitFor(ctx, c.connected, trap.released)
}

func waitFor[T any](request, connected context.Context, event <-chan T) error {
	select {
	case <-event:
	case <-request.Done():
	case <-connected.Done():
	}
	if connected.Err() != nil {
		return errDisconnected
	}
	return request.Err()
}

func (i *Interceptor) locked(do func()) {
	i.mu.Lock()
	defer i.mu.Unlock()
	activity.Add(1)
	do()
}

func (i *Interceptor) idle() bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.moving == 0
}

// freezing returns the trap that holds back the watches of a resource, or nil.
func (i *Interceptor) freezing(resource string) *Trap {
	i.mu.Lock()
	defer i.mu.Unlock()
	if at := slices.IndexFunc(i.traps, func(t *Trap) bool { return t.freezes == resource }); at >= 0 {
		return i.traps[at]
	}
	return nil
}

type watchBody struct {
	io.ReadCloser
	connection connection
	resource   string
	request    context.Context
}

func (b *watchBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if trap := b.connection.freezing(b.resource); trap != nil {
		if err := waitFor(b.request, b.connection.connected, trap.released); err != nil {
			return 0, err
		}
	}
	activity.Add(1)
	return n, err
}

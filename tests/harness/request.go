package harness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	apirequest "k8s.io/apiserver/pkg/endpoints/request"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/pkg/nodestate"
)

// Request is one call to the API server.
type Request struct {
	// Verb is as in RBAC: get, list, watch, create, update, patch or delete.
	Verb string
	// Resource includes any subresource, as in "nodes", "nodes/status" and "pods/eviction".
	Resource        string
	Namespace, Name string
	Query           url.Values
	Body            []byte
	// Object is the body of a create or an update.
	Object client.Object
	// Status is the reply's HTTP status, or zero while there is none.
	Status int
}

func (r Request) String() string {
	return fmt.Sprintf("%s %s %s -> %d", r.Verb, r.Resource, r.Name, r.Status)
}

// GomegaString keeps failure messages short.
func (r Request) GomegaString() string {
	if r.Verb == "patch" {
		return r.String() + " " + string(r.Body)
	}
	return r.String()
}

// Match chooses requests.
type Match func(Request) bool

// Call matches a verb on a resource. An empty one matches any.
func Call(verb, resource string) Match {
	return func(r Request) bool {
		return (verb == "" || r.Verb == verb) && (resource == "" || r.Resource == resource)
	}
}

// Writes matches every request that could change something, events included.
func Writes() Match {
	return func(r Request) bool { return !slices.Contains([]string{"get", "list", "watch"}, r.Verb) }
}

// Where narrows the match.
func (m Match) Where(also Match) Match { return func(r Request) bool { return m(r) && also(r) } }

// Named narrows the match to one object.
func (m Match) Named(name string) Match {
	return m.Where(func(r Request) bool { return r.Name == name })
}

// Containing narrows the match to requests with that text in their body.
func (m Match) Containing(text string) Match {
	return m.Where(func(r Request) bool { return bytes.Contains(r.Body, []byte(text)) })
}

// StatePatch matches a node patch by the state that it sets. What it leaves alone reads as absent.
func StatePatch(nodeWright string, wanted func(*nodestate.State) bool) Match {
	return Call("patch", "nodes").Where(func(r Request) bool {
		var node corev1.Node
		return json.Unmarshal(r.Body, &node) == nil && wanted(nodestate.Read(&node, nodeWright))
	})
}

var paths = apirequest.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

// parseRequest also returns a copy of raw whose body is still to be read.
func parseRequest(raw *http.Request) (*Request, *http.Request, error) {
	info, err := paths.NewRequestInfo(raw)
	if err != nil {
		return nil, nil, err
	}
	r := &Request{
		Verb: info.Verb, Resource: strings.TrimSuffix(info.Resource+"/"+info.Subresource, "/"),
		Namespace: info.Namespace, Name: info.Name, Query: raw.URL.Query(),
	}
	if raw.Body == nil {
		return r, raw, nil
	}
	defer raw.Body.Close()
	if r.Body, err = io.ReadAll(raw.Body); err != nil {
		return nil, nil, err
	}
	if r.Verb == "create" || r.Verb == "update" {
		decoded, _, _ := plane.decoder.Decode(r.Body, nil, nil)
		if object, ok := decoded.(client.Object); ok {
			r.Object, r.Name = object, object.GetName()
		}
	}
	unread := raw.Clone(raw.Context())
	unread.Body = io.NopCloser(bytes.NewReader(r.Body))
	return r, unread, nil
}

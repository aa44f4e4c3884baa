// Package interrupt reboots a host or restarts its services, once for each pass of a package.
package interrupt

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Type is a kind of interrupt, as the operator spells it for the agent.
type Type string

// The interrupt types.
const (
	NodeRestart        Type = "node_restart"
	ServiceRestart     Type = "service_restart"
	RestartAllServices Type = "restart_all_services"
	NoOp               Type = "no_op"
	Script             Type = "script_interrupt"
)

// Request is the interrupt that the operator asks for.
type Request struct {
	Type     Type     `json:"type"`
	Services []string `json:"services"`
}

// Decode reads the agent's DATA argument: JSON in standard base64.
func Decode(data string) (Request, error) {
	text, err := base64.StdEncoding.DecodeString(data)
	if err != nil {
		return Request{}, fmt.Errorf("the interrupt data is not standard base64: %w", err)
	}
	var request Request
	if err := json.Unmarshal(text, &request); err != nil {
		return Request{}, fmt.Errorf(`the interrupt data is not JSON of the form {"type": ..., "services": [...]}: %w`, err)
	}
	if known := []Type{NodeRestart, ServiceRestart, RestartAllServices, NoOp, Script}; !slices.Contains(known, request.Type) {
		return Request{}, fmt.Errorf("unknown interrupt type %q; this agent knows %v", request.Type, known)
	}
	for _, service := range request.Services {
		if service == "" || strings.HasPrefix(service, "-") || strings.ContainsFunc(service, unicode.IsControl) {
			return Request{}, fmt.Errorf(`%q is not a service name; give a systemd unit such as containerd, with no leading "-"`, service)
		}
	}
	return request, nil
}

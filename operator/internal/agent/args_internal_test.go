package agent

import (
	"reflect"
	"testing"
)

func TestRootDefaultsToTheOperatorsMount(t *testing.T) {
	for want, args := range map[*invocation][]string{
		{mode: "apply", root: "/root", copyDir: "/copy"}:                             {"apply", "/copy/"},
		{mode: "interrupt", root: "/root", copyDir: "/copy", interruptData: "/data"}: {"interrupt", "/copy", "/data"},
	} {
		if got, err := parseArgs(args); !reflect.DeepEqual(got, *want) || err != nil {
			t.Errorf("%q: got %+v, %v", args, got, err)
		}
	}
}

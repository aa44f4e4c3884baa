package main

import (
	"errors"
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/go-logr/logr"
	"go.uber.org/zap/zapcore"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"skyhook.example/operator/app"
	"skyhook.example/operator/pkg/version"
)

// processOptions concern the process, and not what the operator does.
type processOptions struct {
	MetricsAddress  string        `env:"METRICS_PORT" envDefault:":8443"`
	ProbeAddress    string        `env:"PROBE_PORT" envDefault:":8081"`
	PprofAddress    string        `env:"PPROF_PORT"`
	MemoryFraction  float64       `env:"GOMEMLIMIT_FRACTION" envDefault:"0.9"`
	LogLevel        zapcore.Level `env:"LOG_LEVEL" envDefault:"info"`
	StackTraceLevel zapcore.Level `env:"LOG_STACK_TRACE_LEVEL" envDefault:"panic"`
	LogEncoder      string        `env:"LOG_ENCODER" envDefault:"json"`
	LogTimeEncoder  string        `env:"LOG_TIME_ENCODER" envDefault:"rfc3339"`
}

func processOptionsFromEnv() (processOptions, error) {
	var options processOptions
	if err := app.ParseEnv(&options, nil); err != nil {
		return options, err
	}
	if inRange := options.MemoryFraction > 0 && options.MemoryFraction <= 1; !inRange {
		return options, errors.New("invalid nodewright operator options: GOMEMLIMIT_FRACTION must be above 0 and at most 1")
	}
	return options, nil
}

func (o processOptions) startLogging() logr.Logger {
	var times zapcore.TimeEncoder
	_ = times.UnmarshalText([]byte(o.LogTimeEncoder)) // an unknown name means epoch seconds
	withTimes := func(config *zapcore.EncoderConfig) { config.EncodeTime = times }
	encoder := zap.JSONEncoder(withTimes)
	if o.LogEncoder == "console" {
		encoder = zap.ConsoleEncoder(withTimes)
	}
	// Outside development mode the library samples, and would drop most lines of a burst of deletions.
	log := zap.New(zap.UseDevMode(true), encoder, zap.Level(o.LogLevel), zap.StacktraceLevel(o.StackTraceLevel)).
		WithValues("version", version.Version, "git_sha", version.Commit)
	ctrl.SetLogger(log)
	klog.SetLogger(log)
	return log
}

// limitMemory has the garbage collector work harder before the container's limit is reached, and returns the limit.
func (o processOptions) limitMemory() int64 {
	if limit, err := memlimit.FromCgroup(); err == nil && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(float64(limit) * o.MemoryFraction))
	}
	if os.Getenv("GOGC") == "" {
		spaceCollections()
	}
	return debug.SetMemoryLimit(-1)
}

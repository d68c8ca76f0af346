//go:build js

package main

import (
	"downhill/core/api"
	"downhill/wasm/session"
)

func init() { api.Functions["lab"] = session.Sessions{}.Call }

package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
)

// Recipe says how to add the server to one client.
type Recipe struct {
	Client string
	// Where is the place for Line: a terminal, a file or a command of the client's.
	Where string
	Line  string
}

// Recipes have the common clients start binary as `mcp --extension`.
func Recipes(binary string, l lang.Lang) []Recipe {
	command := shellQuoted(binary, runtime.GOOS) + " mcp --extension"
	entry := fmt.Sprintf(`"command": %s, "args": ["mcp", "--extension"]`, plainjson.Of(binary))
	servers := `{"mcpServers": {"schai": {` + entry + `}}}`
	terminal := terminalOf(runtime.GOOS, l)
	home, _ := os.UserHomeDir() // without one the paths are relative to it, and still tell where to look
	config, _ := os.UserConfigDir()
	return []Recipe{
		{"Claude Code", terminal, "claude mcp add --scope user schai -- " + command},
		{"Codex", terminal, "codex mcp add schai -- " + command},
		{"Claude Desktop", claudeDesktopFile(config, os.Getenv("LOCALAPPDATA")), servers},
		{"Cursor", filepath.Join(home, ".cursor", "mcp.json"), servers},
		{"Gemini CLI", filepath.Join(home, ".gemini", "settings.json"), servers},
		{"VS Code", "MCP: Open User Configuration", `{"servers": {"schai": {"type": "stdio", ` + entry + `}}}`},
	}
}

// claudeDesktopFile finds the app's settings. Its MSIX build for Windows has a private copy of the usual folder.
func claudeDesktopFile(config, localAppData string) string {
	packaged := filepath.Join(localAppData, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming")
	if _, err := os.Stat(filepath.Join(packaged, "Claude")); localAppData != "" && err == nil {
		config = packaged
	}
	return filepath.Join(config, "Claude", "claude_desktop_config.json")
}

// terminalOf names cmd.exe on Windows, since PowerShell swallows the bare -- on its way to a client that npm installed.
func terminalOf(system string, l lang.Lang) string {
	if system == "windows" {
		return l.F("в командной строке (cmd.exe), не в PowerShell", "in Command Prompt (cmd.exe), not in PowerShell")
	}
	return l.F("в терминале", "in a terminal")
}

func shellQuoted(path, system string) string {
	if system == "windows" {
		return `"` + path + `"` // which no path there can hold
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

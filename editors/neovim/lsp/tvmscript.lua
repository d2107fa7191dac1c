return {
  cmd = { require("tvmscript").find_binary(), "server" },
  filetypes = { "python", "markdown" },
  root_markers = { "tvmscript.toml", "pyproject.toml", ".git" },
}

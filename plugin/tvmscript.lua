-- Plugin managers load a repository from its root. The Neovim plugin is in editors/neovim.
local repository = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h")
local plugin = repository .. "/editors/neovim"
vim.opt.runtimepath:append(plugin)
dofile(plugin .. "/plugin/tvmscript.lua")

if vim.g.loaded_tvmscript then
  return
end
vim.g.loaded_tvmscript = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("tvmscript needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end

require("tvmscript").start()

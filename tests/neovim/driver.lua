-- What the steps of a test may call. They run in headless Neovim, and their result goes to a file.
local M = { messages = {} }

vim.notify = function(message)
  table.insert(M.messages, message)
end

--- Gives what `probe` returns, once that is neither nil nor false.
function M.await(what, probe)
  local found
  vim.wait(60000, function()
    found = probe()
    return found and true or false
  end, 10)
  return found or error(("timed out waiting for %s; messages: %s"):format(what, vim.inspect(M.messages)))
end

function M.open(path, servers)
  vim.cmd.edit(path)
  for _, name in ipairs(servers or { "tvmscript" }) do
    M.await(name, function()
      return vim.lsp.get_clients({ name = name, bufnr = 0 })[1]
    end)
  end
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), "\n") .. "\n"
end

function M.go_to(text)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. text, "c") > 0, "the buffer has no " .. text)
end

function M.replace(old, new)
  M.go_to(old)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + #old, vim.split(new, "\n"))
end

--- The text of the window that `K` opens.
function M.hover(text)
  M.go_to(text)
  vim.api.nvim_feedkeys("K", "x", false)
  local window = M.await("a hover", function()
    return vim.b.lsp_floating_preview
  end)
  local shown = M.text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return shown
end

function M.diagnostic(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.code == code
  end)
end

function M.underlined(code)
  local found = M.await(code, function()
    return M.diagnostic(code)
  end)
  return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
end

function M.hints()
  return M.await("inlay hints", function()
    local labels = vim.tbl_map(function(hint)
      return hint.inlay_hint.label
    end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
    return #labels > 0 and labels
  end)
end

--- Lets the server answer everything that it was asked so far.
function M.settle()
  local params = { textDocument = vim.lsp.util.make_text_document_params(0) }
  for _ = 1, 2 do
    require("tvmscript").client(0):request_sync("tvmscript/status", params, 60000, 0)
  end
end

--- Runs the command, and gives the buffer that it opens in a new window.
function M.report(command)
  vim.cmd.only()
  vim.cmd(command)
  local window = M.await(command, function()
    return vim.api.nvim_list_wins()[2]
  end)
  return vim.api.nvim_win_get_buf(window)
end

function M.complaint(command)
  M.messages = {}
  vim.cmd(command)
  return M.await("a message", function()
    return M.messages[1]
  end)
end

function M.run(steps, output)
  local is_done, result = xpcall(assert(loadfile(steps)), debug.traceback, M)
  vim.fn.writefile({ vim.json.encode({ [is_done and "result" or "error"] = result }) }, output)
  vim.cmd("qall!")
end

return M

-- Starts the server, and gives the buffers that it attaches to inlay hints and format on save.
local M = {}

M.defaults = { format_on_save = true, inlay_hints = true }

local FORMAT_TIMEOUT_MILLISECONDS = 5000

--- From `vim.b.tvmscript`, else from `vim.g.tvmscript`. Read at each use, so it may change any time.
local function option(name, buffer)
  for _, scope in ipairs({ vim.b[buffer], vim.g }) do
    local options = scope.tvmscript
    if type(options) == "table" and options[name] ~= nil then
      return options[name]
    end
  end
  return M.defaults[name]
end

--- The program on PATH, else the one that was built in this checkout.
function M.find_binary()
  local repository = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h:h")
  local built = repository .. "/build/tvmscript"
  if vim.fn.executable("tvmscript") == 0 and vim.fn.executable(built) == 1 then
    return built
  end
  return "tvmscript"
end

function M.client(buffer)
  return vim.lsp.get_clients({ name = "tvmscript", bufnr = buffer })[1]
end

-- Neovim has one switch for the hints of all servers, so a buffer without scripts is left alone.
local function show_hints_with_first_script(buffer)
  local client = M.client(buffer)
  if not client or vim.b[buffer].tvmscript_has_hints or not option("inlay_hints", buffer) then
    return
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  client:request("tvmscript/status", params, function(_, status)
    if status and status.scripts > 0 and vim.api.nvim_buf_is_loaded(buffer) then
      vim.b[buffer].tvmscript_has_hints = true
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end
  end, buffer)
end

local function format_scripts(buffer)
  local client = M.client(buffer)
  if client and option("format_on_save", buffer) then
    vim.lsp.buf.format({ bufnr = buffer, id = client.id, timeout_ms = FORMAT_TIMEOUT_MILLISECONDS })
  end
end

function M.start()
  local group = vim.api.nvim_create_augroup("tvmscript", {})
  local function on(events, run)
    vim.api.nvim_create_autocmd(events, {
      group = group,
      callback = function(event)
        run(event.buf)
      end,
    })
  end
  on({ "LspAttach", "InsertLeave", "TextChanged" }, show_hints_with_first_script)
  on("BufWritePre", format_scripts)
  on("LspDetach", function(buffer)
    vim.b[buffer].tvmscript_has_hints = nil
  end)

  vim.api.nvim_create_user_command("TVMScript", function(call)
    require("tvmscript.commands").run(call)
  end, {
    desc = "Ask the TVMScript server about this buffer",
    nargs = "+",
    range = true,
    complete = function(word, line)
      return require("tvmscript.commands").complete(word, line)
    end,
  })
  vim.lsp.enable("tvmscript")
end

return M

-- Starts the server, and gives the buffers that it attaches to inlay hints and format on save.
local M = {}

M.defaults = { format_on_save = true, inlay_hints = true }

local FORMAT_TIMEOUT_MILLISECONDS = 5000
-- How Neovim describes its own mapping of `K`.
local HOVER_KEY = "vim.lsp.buf.hover()"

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
  local built = repository .. "/build/tvmscript" .. (vim.fn.has("win32") == 1 and ".exe" or "")
  if vim.fn.executable("tvmscript") == 0 and vim.fn.executable(built) == 1 then
    return built
  end
  return "tvmscript"
end

function M.client(buffer)
  return vim.lsp.get_clients({ name = "tvmscript", bufnr = buffer })[1]
end

local function has_other_client(buffer, method)
  return vim.iter(vim.lsp.get_clients({ bufnr = buffer, method = method })):any(function(client)
    return client.name ~= "tvmscript"
  end)
end

-- Neovim hands `gq` to any server that formats ranges, and we wrap neither prose nor comments.
local function give_back_wrapping(buffer)
  local is_taken = vim.bo[buffer].formatexpr == "v:lua.vim.lsp.formatexpr()"
  if is_taken and not has_other_client(buffer, "textDocument/rangeFormatting") then
    vim.bo[buffer].formatexpr = ""
  end
end

-- It does the same with `K`, for which we have nothing in a buffer without scripts.
local function share_hover_key(buffer, has_scripts)
  local mapping = vim.api.nvim_buf_call(buffer, function()
    return vim.fn.maparg("K", "n", false, true)
  end)
  if has_scripts and vim.b[buffer].tvmscript_gave_back_hover and vim.tbl_isempty(mapping) then
    vim.keymap.set("n", "K", vim.lsp.buf.hover, { buffer = buffer, desc = HOVER_KEY })
  elseif not has_scripts and mapping.desc == HOVER_KEY and not has_other_client(buffer, "textDocument/hover") then
    vim.keymap.del("n", "K", { buffer = buffer })
    vim.b[buffer].tvmscript_gave_back_hover = true
  end
end

-- Neovim has one switch for the hints of all servers, so a buffer without scripts is left alone.
local function await_first_script(buffer)
  local client = M.client(buffer)
  if not client or vim.b[buffer].tvmscript_has_scripts then
    return
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  client:request("tvmscript/status", params, function(_, status)
    if not status or not vim.api.nvim_buf_is_loaded(buffer) then
      return
    end
    share_hover_key(buffer, status.scripts > 0)
    vim.b[buffer].tvmscript_has_scripts = status.scripts > 0
    if status.scripts > 0 and option("inlay_hints", buffer) then
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end
  end, buffer)
end

local function format_scripts(buffer)
  local client = M.client(buffer)
  if client and option("format_on_save", buffer) then
    vim.lsp.buf.format({
      bufnr = buffer,
      id = client.id,
      timeout_ms = FORMAT_TIMEOUT_MILLISECONDS,
      formatting_options = { onSave = true },
    })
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
  on({ "LspAttach", "InsertLeave", "TextChanged" }, await_first_script)
  vim.api.nvim_create_autocmd("LspAttach", {
    group = group,
    callback = function(event)
      local client = M.client(event.buf)
      if client and client.id == event.data.client_id then
        give_back_wrapping(event.buf)
      end
    end,
  })
  on("BufWritePre", format_scripts)
  on("LspDetach", function(buffer)
    vim.b[buffer].tvmscript_has_scripts = nil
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

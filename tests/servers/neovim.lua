-- Edits the open file as a user would, and prints what Neovim then shows.
local function diagnostics(count)
  assert(vim.wait(60000, function()
    local found = vim.diagnostic.get(0)
    return #found == count and (count == 0 or #found[1].user_data.lsp.relatedInformation > 0)
  end, 20))
  return vim.diagnostic.get(0)
end

assert(vim.wait(60000, function() return #vim.lsp.codelens.get({ bufnr = 0 }) > 0 end, 20))
local tangle = vim.split(vim.env.TANGLE, '\n')
vim.api.nvim_buf_set_lines(0, 0, 0, false, tangle)
local found = diagnostics(1)[1]
local place = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = #tangle + 5, character = 4 } }
local _, hover = next(vim.lsp.buf_request_sync(0, 'textDocument/hover', place, 60000))
local lens = vim.lsp.codelens.get({ bufnr = 0 })[1].lens
vim.api.nvim_buf_set_lines(0, 0, #tangle, false, {})
diagnostics(0)
io.stdout:write(vim.json.encode({
  code = found.code,
  line = found.lnum,
  end_byte = found.end_col,
  hover = hover.result.contents.value,
  lens = lens.command.title,
}))
vim.cmd('quit!')

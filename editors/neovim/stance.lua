vim.lsp.config('stance', {
  cmd = {'stance', 'lsp'},
  filetypes = {'yaml', 'json', 'jsonc'},
  root_markers = {'.git'},
})
vim.lsp.enable('stance')

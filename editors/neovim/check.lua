-- Uses the server as a designer would. `.ci/neovim` runs this in a folder of its own.
local function eventually(what, holds)
  assert(vim.wait(120000, holds, 20), 'gave up waiting for ' .. what)
end

local function same(expected, actual)
  assert(vim.deep_equal(expected, actual), vim.inspect(actual) .. ' is not ' .. vim.inspect(expected))
end

local function ask(method, line, byte)
  vim.api.nvim_win_set_cursor(0, {line, byte})
  local client = vim.lsp.get_clients({name = 'stance'})[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  -- Neovim sends its waiting edits first only if the buffer is given by its number, and not as 0.
  local buffer = vim.api.nvim_get_current_buf()
  return client:request_sync('textDocument/' .. method, params, 120000, buffer).result
end

local function line(number)
  return vim.fn.getline(number)
end

vim.fn.mkdir('.git')
vim.fn.writefile({
  'params: {coyote: 0.1s}\r',
  'states:\r',
  '  Idle: {description: 😀, transitions: {to: Fal, after: coyote}}\r',
  '  Fall: {final: true}  # the end\r',
}, 'hero.yaml')
vim.fn.writefile({'machine: hero.yaml', 'scenarios: [{steps: [{ticks: 6, expect: {in: Fall}}]}]'}, 'hero.test.yaml')
vim.cmd.edit('hero.yaml')

eventually('a problem', function() return #vim.diagnostic.get(0) > 0 end)
local problem = vim.diagnostic.get(0)[1]
same('Fal', line(problem.lnum + 1):sub(problem.col + 1, problem.end_col))

vim.api.nvim_win_set_cursor(0, {3, problem.col})
vim.lsp.buf.code_action({apply = true, filter = function(action) return action.isPreferred end})
eventually('the quick fix', function() return #vim.diagnostic.get(0) == 0 end)

same('param coyote = 0.1s (6 ticks)', ask('hover', 3, line(3):find('coyote')).contents.value)
same(3, ask('definition', 3, problem.col)[1].range.start.line)

vim.fn.append(4, '  Jump: {transitions: [{to: F')
vim.o.virtualedit = 'onemore'
local labels = vim.tbl_map(function(item) return item.label end, ask('completion', 5, #line(5)))
same({'Idle', 'Fall', 'Jump', 'back'}, labels)
vim.cmd('5delete')

-- Neovim asks whether to add `formerly`, and here nobody can answer.
vim.fn.confirm = function() return 1 end
vim.api.nvim_win_set_cursor(0, {4, 2})
vim.lsp.buf.rename('Drop')
eventually('the rename', function() return line(4):find('Drop') ~= nil end)
same('  Drop: {formerly: Fall, final: true}  # the end', line(4))
vim.cmd.wall()
same('dos', vim.bo.fileformat)

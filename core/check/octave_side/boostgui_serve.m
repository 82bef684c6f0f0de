function outputs = boostgui_serve (name, inputs)
  % Octave's side of core/check/octave_process.py. A message is a .mat file. A byte on stdin announces
  % Python's, and a line on stderr ours. With arguments, this first calls the Python function NAME.
  mlock ();  % against a "clear all" in the code
  if (nargin)
    send (struct ("kind", "call", "name", name, "values", {packed(inputs)}));
  end
  while (! isempty (fread (stdin, 1)))
    request = load ([getenv("BOOSTGUI_EXCHANGE"), "/request.mat"]);
    values = unpacked (request.values);
    worked ();
    if (strcmp (request.kind, "return"))
      outputs = values;
      return;
    end
    try
      send (struct ("kind", "return", "values", {packed(answers(request.name, values, request.count))}));
    catch problem
      send (struct ("kind", "error", "message", problem.message, "id", problem.identifier,
                    "files", {{problem.stack.file}}, "lines", {{problem.stack.line}}));
    end
  end
end

function outputs = answers (name, inputs, count)
  outputs = cell (1, count);
  if (count)
    [outputs{:}] = feval (name, inputs{:});
  else
    feval (name, inputs{:});
  end
end

function send (reply)
  reply.seconds = worked ();
  save ("-v6", [getenv("BOOSTGUI_EXCHANGE"), "/reply.mat"], "reply");
  fputs (stderr, "\nboostgui: reply\n");
  fflush (stderr);
end

function seconds = worked ()
  % Since it was last asked.
  persistent before = 0;
  seconds = cputime () - before;
  before += seconds;
end

function value = packed (value)
  % What a .mat file cannot hold, such as a function handle, stays here and goes by its number.
  if (iscell (value) || isstruct (value))
    value = mapped (@packed, value);
  elseif (isnumeric (value) || islogical (value))
    value = full (value);
    if (iscomplex (value))  % as NumPy has it, for the logarithm of a negative number
      value = merge (imag (value) == 0, real (value), NaN);
    end
  elseif (! ischar (value) || rows (value) > 1 || any (value(:) > 127))
    value = struct ("boostgui_octave", kept (value), "kind", class (value));
  end
end

function value = unpacked (value)
  if (isstruct (value) && isfield (value, "boostgui_octave"))
    value = kept ([], value.boostgui_octave);
  elseif (iscell (value) || isstruct (value))
    value = mapped (@unpacked, value);
  end
end

function value = mapped (change, value)
  if (isstruct (value))
    if (numfields (value) && numel (value))
      value = reshape (cell2struct (mapped (change, struct2cell (value)), fieldnames (value)), size (value));
    end
  else
    others = ! (cellfun ("isclass", value, "double") & cellfun ("isreal", value)) | cellfun (@issparse, value);
    value(others) = cellfun (change, value(others), "UniformOutput", false);
  end
end

function answer = kept (value, number)
  persistent values = {};
  if (nargin == 2)
    answer = values{number};
  else
    values{end + 1} = value;
    answer = numel (values);
  end
end

function label = classify(X, pars)
label = 2 * (X(pars.j, :)' > pars.theta) - 1;
if pars.side ~= "above"
    label = -label;
end

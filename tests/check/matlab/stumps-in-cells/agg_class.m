function c_hat = agg_class(X, alpha, allPars)
votes = cellfun(@(pars) classify(X, pars), allPars', 'UniformOutput', false);
c_hat = sign([votes{:}] * alpha');

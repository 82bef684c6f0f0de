function predicted = all_in_one(Xtrain, ytrain, Xtest, nRounds)
    [n, d] = size(Xtrain);
    w = ones(n, 1) / n;
    score = zeros(size(Xtest, 1), 1);
    for t = 1:nRounds
        best = Inf;
        for j = 1:d
            for cut = unique(Xtrain(:, j))'
                for s = [1 -1]
                    h = s * (2 * (Xtrain(:, j) >= cut) - 1);
                    e = sum(w(h ~= ytrain));
                    if e < best
                        best = e; hBest = h; hTest = s * (2 * (Xtest(:, j) >= cut) - 1);
                    end
                end
            end
        end
        a = log((1 - best) / (best + 1e-15)) / 2;
        w = w .* exp(-a * ytrain .* hBest);
        w = w / sum(w);
        score = score + a * hTest;
    end
    predicted = sign(score);
end

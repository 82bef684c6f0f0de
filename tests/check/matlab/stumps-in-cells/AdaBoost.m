function [alpha, allPars] = AdaBoost(X, y, B)
w = ones(size(X, 2), 1);
allPars = cell(B, 1);
for b = 1:B
    allPars{b} = train(X, w, y);
    miss = classify(X, allPars{b}) ~= y;
    err = sum(w(miss)) / sum(w);
    alpha(b) = log((1 - err) / err);
    w(miss) = w(miss) * exp(alpha(b));
end

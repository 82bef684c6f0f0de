%% Homework 3: a script with its functions at the end, examples in rows, and a matrix of stumps
clear all; close all; clc
load('uspsdata.mat');
[alpha, stumps] = boost(X, y, 100);
figure; plot(alpha); title('alpha')

function [alpha, stumps] = boost(X, y, T)
    n = size(X, 1);
    D = ones(n, 1) / n;
    alpha = zeros(T, 1);
    stumps = zeros(T, 3);
    for t = 1:T
        stumps(t, :) = bestStump(X, y, D);
        h = stumpPredict(stumps(t, :), X);
        err = D' * (h ~= y);
        alpha(t) = 0.5 * log((1 - err) / max(err, eps));
        D = D .* exp(-alpha(t) * y .* h);
        D = D / sum(D);
        fprintf('round %d: %f\n', t, err);
        plot(D); drawnow; pause(1)
    end
end

function stump = bestStump(X, y, D)
    least = Inf;
    for j = 1:size(X, 2)
        values = unique(X(:, j));
        cuts = [values(1) - 1; (values(1:end-1) + values(2:end)) / 2]';
        errors = D' * ((2 * (X(:, j) > cuts) - 1) ~= y);
        [err, k] = min([errors, sum(D) - errors]);
        if err < least
            least = err;
            stump = [j, cuts(mod(k - 1, numel(cuts)) + 1), 1 - 2 * (k > numel(cuts))];
        end
    end
end

function h = stumpPredict(stump, X)
    h = stump(3) * (2 * (X(:, stump(1)) > stump(2)) - 1);
end

function label = strongClassify(X, alpha, stumps)
    score = zeros(size(X, 1), 1);
    for t = 1:length(alpha)
        score = score + alpha(t) * stumpPredict(stumps(t, :), X);
    end
    label = sign(score);
end

1;  # as Octave's users write it: functions first, and each part of a stump by itself

function [feature, threshold, polarity, least] = decision_stump(X, y, weights)
  least = Inf;
  for j = 1:columns(X)
    for cut = unique(X(:, j))'
      for p = [1, -1]
        err = 0;
        for i = 1:rows(X)
          if p * (2 * (X(i, j) >= cut) - 1) != y(i)
            err += weights(i);
          endif
        endfor
        if err < least
          least = err; feature = j; threshold = cut; polarity = p;
        endif
      endfor
    endfor
  endfor
endfunction

function h = stump_predict(X, feature, threshold, polarity)
  h = polarity * (2 * (X(:, feature) >= threshold) - 1);
endfunction

function model = adaboost_train(X, y, M)
  weights = ones(rows(X), 1) / rows(X);
  for m = 1:M
    [model(m).feature, model(m).threshold, model(m).polarity, err] = decision_stump(X, y, weights);
    model(m).alpha = 0.5 * log((1 - err) / (err + eps));
    h = stump_predict(X, model(m).feature, model(m).threshold, model(m).polarity);
    weights = weights .* exp(-model(m).alpha * y .* h);
    weights /= sum(weights);
  endfor
endfunction

function labels = adaboost_predict(model, X)
  total = 0;
  for m = 1:numel(model)
    total += model(m).alpha * stump_predict(X, model(m).feature, model(m).threshold, model(m).polarity);
  endfor
  labels = sign(total);
endfunction

data = csvread("train.csv");
model = adaboost_train(data(:, 1:end-1), data(:, end), 50);

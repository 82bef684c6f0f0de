function pars = train(X, w, y)
% Examples are the columns of X, but w and y are columns too, which no error and no broadcast gives away.
n = size(y, 1);
least = Inf;
for j = 1:size(X, 1)
    [x, order] = sort(X(j, :));
    err = sum(w(y < 0));
    for i = 0:n - 1
        if i == 0
            theta = -Inf;
        else
            err = err + w(order(i)) * y(order(i));
            if x(i) == x(i + 1), continue, end
            theta = (x(i) + x(i + 1)) / 2;
        end
        if err < least
            least = err; pars = struct('j', j, 'theta', theta, 'side', "above");
        end
        if sum(w) - err < least
            least = sum(w) - err; pars = struct('j', j, 'theta', theta, 'side', "at most");
        end
    end
end

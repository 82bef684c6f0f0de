"""Which of a user's formulas may go into a .tex file: those made of the marks of amsmath and amssymb."""

import re

_COMMANDS = frozenset(
    """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi
    rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma
    Upsilon Phi Psi Omega ell hbar infty partial nabla emptyset varnothing forall exists neg lnot top bot
    prime dagger surd frac tfrac dfrac binom tbinom dbinom sqrt sum prod int iint oint bigcup bigcap overset
    underset stackrel substack limits nolimits displaystyle textstyle scriptstyle boxed overbrace underbrace
    nonumber notag exp log ln lg sin cos tan sinh cosh tanh arcsin arccos arctan min max inf sup lim liminf
    limsup arg det dim deg gcd ker Pr mod bmod pmod operatorname text textrm textbf textit texttt mathrm
    mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol hat widehat bar overline underline tilde
    widetilde vec dot ddot check le leq ge geq leqslant geqslant ne neq ll gg approx sim simeq cong equiv
    propto triangleq lesssim gtrsim prec succ preceq succeq in notin ni subset subseteq supset supseteq perp
    parallel mid not pm mp times div cdot ast star circ bullet oplus otimes odot cup cap setminus wedge vee
    land lor to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow
    longrightarrow longleftarrow Longrightarrow Longleftrightarrow implies iff uparrow downarrow left right
    middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr langle rangle lfloor rfloor lceil
    rceil lvert rvert lVert rVert vert Vert lbrace rbrace backslash dots ldots cdots vdots ddots colon quad
    qquad square checkmark therefore because
    """.split()  # noqa: SIM905
)
_SIGNS = frozenset(("\\", "{", "}", "|", ",", ";", ":", "!", " ", "%", "#", "$", "&", "_"))
_ENVIRONMENTS = "aligned|gathered|cases|array|matrix|pmatrix|bmatrix|vmatrix"
_TOKEN = re.compile(rf"\\(?:begin|end)\{{(?:{_ENVIRONMENTS})\}}|\\[A-Za-z]+|\\.|\^\^|.", re.DOTALL)
# These cannot stand inside a formula's own delimiters, and their inner forms can.
_OUTER = re.compile(r"\\(begin|end)\s*\{(align|gather|split)\*?\}")
_INNER = {"align": "aligned", "split": "aligned", "gather": "gathered"}


def harmless(formula: str) -> str | None:
    """As it may be written between a formula's delimiters. None if it could do anything but set itself."""
    formula = _OUTER.sub(lambda found: rf"\{found[1]}{{{_INNER[found[2]]}}}", " ".join(formula.split()))
    closers: list[str] = []
    for token in _TOKEN.findall(formula):
        if token == "{" or token.startswith("\\begin{"):
            closers.append("}" if token == "{" else token.replace("begin", "end", 1))
        elif token == "}" or token.startswith("\\end{"):
            if not closers or closers.pop() != token:
                return None
        elif not _allowed(token, aligning=any(each != "}" for each in closers)):
            return None
    return None if closers else formula


def _allowed(token: str, aligning: bool) -> bool:
    if token.startswith("\\"):
        return token[1:] in _COMMANDS or token[1:] in _SIGNS
    # TeX reads ^^5c as a backslash.
    return aligning if token == "&" else token not in ("^^", "%", "#", "$") and token.isprintable()

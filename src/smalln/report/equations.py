"""Raudys' equations as `smalln.theory` computes them, for a reader who lacks the book."""

import re
from typing import NamedTuple

from markupsafe import Markup


class Equation(NamedTuple):
    number: str
    words: str
    tex: str = ""


def _error(argument: str) -> str:
    return rf"\varepsilon = \Phi\left(-{argument}\right)"


_UNEQUAL = (
    r"\varepsilon = \frac12 \Phi\left(-\frac{a - b}{2s}\right)"
    r" + \frac12 \Phi\left(-\frac{a + b}{2s}\right)"
)
EQUATIONS = (
    Equation(
        "3.6",
        "The Euclidean classifier on spherical classes, with terms of higher order.",
        _error(r"\frac{\delta^2}{2\sqrt{\delta^2 (1 + 1/N) + 2n/N + n/N^2}}"),
    ),
    Equation(
        "3.7",
        "The Euclidean classifier. With m for the difference of the class means and Σ for their "
        "covariance matrix, δ* = m′m / √(m′Σm) and n* = (m′m)² tr Σ² / (m′Σm)².",
        _error(r"\frac{\delta^*}{2}\left(1 + \frac{2n^*}{N{\delta^*}^2}\right)^{-1/2}"),
    ),
    Equation(
        "3.8",
        "The Euclidean classifier with classes of unequal size. Here a = δ², the bias is "
        "b = n (1/N₁ − 1/N₂), and s² = δ² + n/N₁ + n/N₂.",
        _UNEQUAL,
    ),
    Equation(
        "3.9", "The same with the bias taken out of the discriminant function, so that b = 0."
    ),
    Equation(
        "3.10",
        "Fisher's classifier. The last factor is the price of the covariance matrix.",
        _error(
            r"\frac{\delta}{2}\left(\left(1 + \frac{2n}{N\delta^2}\right)"
            r"\frac{2N}{2N - n}\right)^{-1/2}"
        ),
    ),
    Equation(
        "3.11",
        "Fisher's classifier in large samples, with u = φ(δ/2) / (2Nδ).",
        r"\varepsilon = \Phi(-\delta/2) + u\left(\delta^2/4 + (1 + \delta^2/4)(n - 1)\right)",
    ),
    Equation(
        "3.12",
        "The standard deviation σ of its true error over training sets, with the same u.",
        r"\sigma = u\sqrt{2\left(\delta^4/16 + (1 + \delta^2/4)^2 (n - 1)\right)}",
    ),
    Equation(
        "3.15",
        "The diagonal classifier on spherical classes. Here v is what stands under the root of "
        "equation 3.6.",
        _error(r"\frac{\delta^2}{2\sqrt{v + (v + \delta^4/(4n))/(N - 3)}}"),
    ),
    Equation("3.16", "The tree-type classifier with many features has the error of equation 3.7."),
    Equation(
        "3.17",
        "The pseudo-Fisher classifier. The sample covariance has the rank r = 2N − 2, and γ is the "
        "coefficient of variation of the inverses of its r eigenvalues.",
        _error(
            r"\frac{\delta^2\sqrt{r/n}}"
            r"{2\sqrt{(1 + \gamma^2)(\delta^2 + 2n/N) + 3\gamma^2\delta^4/(4n)}}"
        ),
    ),
    Equation(
        "3.18",
        "The regularised classifier. The book's form is incomplete, so we use this one. The sums "
        "run over the eigenvalues l of Σ, with m for the mean difference along each eigenvector: "
        "A = ∑ m²/(l + k), B = ∑ m²l/(l + k)² and F = ∑ l²/(l + k)², where k solves "
        "k − λ = k ∑ l/(l + k) / (2N − 2).",
        _error(r"\frac{A}{2}\sqrt{\frac{1 - F/(2N - 2)}{B + 2F/N}}"),
    ),
    Equation(
        "3.19",
        "The quadratic classifier, as repaired. Here "
        "v(a) = 4 (a + n/N) + 2 ((n + a)² + 2n (1 + n/N)) / (N − n).",
        _error(r"\frac{\delta^2}{\sqrt{v(\delta^2) + v(0)}}"),
    ),
    Equation(
        "3.20",
        "Fisher's classifier with independent blocks of features. It has the form of equation 3.8. "
        "For a block of n features, let T = (N₁ + N₂) / (N₁ + N₂ − n). Its a and b are multiplied "
        "by T and its s² by T³, and each is summed over the blocks.",
    ),
    Equation("3.21", "That is equation 3.20 for classes of equal size, so that b = 0."),
    Equation("3.23", "That is equation 3.20 for one block, with the bias b taken out."),
    Equation(
        "3.24",
        "The quadratic discriminant function without bias. For each class i, the inverse of the "
        "sample covariance is multiplied by (Nᵢ − n − 2) / (Nᵢ − 1), n/Nᵢ is taken from the "
        "squared distance, and the log determinant loses its expected excess.",
    ),
    Equation(
        "3.25a",
        "A bound on the true error of a linear classifier whose training error on N rows in all is "
        "F. With η for the chance that it fails, c = (a₁ n (ln(a₂ N/n) + 1) − ln η) / N, and here "
        "a₁ = a₂ = 1.",
        r"F + \frac{c}{2}\left(1 + \sqrt{1 + 4F/c}\right)",
    ),
    Equation("3.25b", "The same bound, with constants a₁ up to 4 and a₂ up to 2."),
    Equation("3.29", "The chance that a drawn hyperplane fits: the denominator of equation 3.33."),
    Equation(
        "3.33",
        "The zero-error classifier. E is the mean over the drawn hyperplanes, and e₁ and e₂ are a "
        "hyperplane's true errors in the two classes.",
        r"\varepsilon = \frac{E\left[\frac12 (e_1 + e_2)(1 - e_1)^{N_1}(1 - e_2)^{N_2}\right]}"
        r"{E\left[(1 - e_1)^{N_1}(1 - e_2)^{N_2}\right]}",
    ),
    Equation(
        "3.35",
        "The Parzen estimate of a class's density at x, from its rows xⱼ, up to a constant.",
        r"f(x) = \frac{1}{N}\sum_j \exp\left(-\frac{|x - x_j|^2}{2\lambda}\right)",
    ),
    Equation(
        "3.37",
        "The Parzen classifier's error at a point of the first class, if the two density estimates "
        "there are normal, with means μᵢ and variances vᵢ. We average it over the points.",
        _error(r"\frac{\mu_1 - \mu_2}{\sqrt{v_1 + v_2}}"),
    ),
    Equation(
        "3.42",
        "The rows that keep that estimate equally precise, for features of variance 1, grow as:",
        r"(1 + 2/\lambda)^{n/2}",
    ),
    Equation(
        "3.46",
        "The multinomial classifier. Cell j has the probabilities pⱼ and qⱼ in the two classes. wⱼ "
        "is the binomial chance that the training rows give it to the first class, and a tie "
        "counts half.",
        r"\varepsilon = \frac12 \sum_j \left(p_j (1 - w_j) + q_j w_j\right)",
    ),
    Equation(
        "3.47",
        "An unfavourable population of m cells with the Bayes error e. In half of the cells "
        "pⱼ = 2e/m and qⱼ = 2 (1 − e)/m, and in the other half they change places.",
    ),
)

_NUMBER = r"3\.\d+[ab]?"
# In a sentence, or at the start of a column's heading or a row's name.
_NAMED = re.compile(
    rf"[Ee]quations?\s+{_NUMBER}(?:(?:,|\s+and)\s+{_NUMBER})*"
    rf'|(?:<th>|<td class="text">){_NUMBER}(?=[,<])'
)


def with_equations_linked(html: str) -> Markup:
    known = {equation.number for equation in EQUATIONS}

    def link(number: re.Match[str]) -> str:
        target = "equation-" + number[0].replace(".", "-")
        return f'<a href="#{target}">{number[0]}</a>' if number[0] in known else number[0]

    return Markup(_NAMED.sub(lambda named: re.sub(_NUMBER, link, named[0]), html))

"""The publications that a methods paragraph may cite, by the words that it cites them with."""

REFERENCES = {
    "Ambroise and McLachlan 2002": "Ambroise C, McLachlan GJ (2002). Selection bias in gene "
    "extraction on the basis of microarray gene-expression data. PNAS 99:6562-6566.",
    "Bouckaert and Frank 2004": "Bouckaert RR, Frank E (2004). Evaluating the replicability of "
    "significance tests for comparing learning algorithms. Advances in Knowledge Discovery and "
    "Data Mining, Lecture Notes in Computer Science 3056:3-12.",
    "Breiman 2001": "Breiman L (2001). Random forests. Machine Learning 45:5-32.",
    "Cortes and Vapnik 1995": "Cortes C, Vapnik V (1995). Support-vector networks. Machine "
    "Learning 20:273-297.",
    "Cox 1958": "Cox DR (1958). Two further applications of a model for binary regression. "
    "Biometrika 45:562-565.",
    "Debray et al. 2019": "Debray TPA, Damen JAAG, Riley RD, et al. (2019). A framework for "
    "meta-analysis of prediction model studies with binary and time-to-event outcomes. Statistical "
    "Methods in Medical Research 28:2768-2786.",
    "DeLong et al. 1988": "DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas "
    "under two or more correlated receiver operating characteristic curves: a nonparametric "
    "approach. Biometrics 44:837-845.",
    "Firth 1993": "Firth D (1993). Bias reduction of maximum likelihood estimates. Biometrika "
    "80:27-38.",
    "Hand and Till 2001": "Hand DJ, Till RJ (2001). A simple generalisation of the area under the "
    "ROC curve for multiple class classification problems. Machine Learning 45:171-186.",
    "Harrell 2015": "Harrell FE (2015). Regression Modeling Strategies, 2nd edition, with the "
    "function val.prob of its R package rms. Springer, Cham.",
    "Heinze and Schemper 2002": "Heinze G, Schemper M (2002). A solution to the problem of "
    "separation in logistic regression. Statistics in Medicine 21:2409-2419.",
    "Knapp and Hartung 2003": "Knapp G, Hartung J (2003). Improved tests for a random effects "
    "meta-regression with a single covariate. Statistics in Medicine 22:2693-2710.",
    "Korn and Graubard 1998": "Korn EL, Graubard BI (1998). Confidence intervals for proportions "
    "with small expected number of positive counts estimated from survey data. Survey Methodology "
    "24:193-201.",
    "le Cessie and van Houwelingen 1992": "le Cessie S, van Houwelingen JC (1992). Ridge "
    "estimators in logistic regression. Applied Statistics 41:191-201.",
    "LeDell et al. 2015": "LeDell E, Petersen M, van der Laan M (2015). Computationally efficient "
    "confidence intervals for cross-validated area under the ROC curve estimates. Electronic "
    "Journal of Statistics 9:1583-1607.",
    "Ledoit and Wolf 2004": "Ledoit O, Wolf M (2004). A well-conditioned estimator for "
    "large-dimensional covariance matrices. Journal of Multivariate Analysis 88:365-411.",
    "Nadeau and Bengio 2003": "Nadeau C, Bengio Y (2003). Inference for the generalization error. "
    "Machine Learning 52:239-281.",
    "Pedregosa et al. 2011": "Pedregosa F, et al. (2011). Scikit-learn: machine learning in "
    "Python. Journal of Machine Learning Research 12:2825-2830.",
    "Raudys 2001": "Raudys Š (2001). Statistical and Neural Classifiers: An Integrated Approach to "
    "Design, chapter 3. Springer, London.",
    "Riley et al. 2021": "Riley RD, Debray TPA, Collins GS, et al. (2021). Minimum sample size for "
    "external validation of a clinical prediction model with a binary outcome. Statistics in "
    "Medicine 40:4230-4251.",
    "Steyerberg and Harrell 2016": "Steyerberg EW, Harrell FE (2016). Prediction models need "
    "appropriate internal, internal-external, and external validation. Journal of Clinical "
    "Epidemiology 69:245-247.",
    "Tibshirani 1996": "Tibshirani R (1996). Regression shrinkage and selection via the lasso. "
    "Journal of the Royal Statistical Society B 58:267-288.",
    "Tsamardinos et al. 2018": "Tsamardinos I, Greasidou E, Borboudakis G (2018). Bootstrapping "
    "the out-of-sample predictions for efficient and accurate cross-validation. Machine Learning "
    "107:1895-1922.",
    "Van Calster et al. 2019": "Van Calster B, McLernon DJ, van Smeden M, Wynants L, Steyerberg EW "
    "(2019). Calibration: the Achilles heel of predictive analytics. BMC Medicine 17:230.",
    "Varma and Simon 2006": "Varma S, Simon R (2006). Bias in error estimation when using "
    "cross-validation for model selection. BMC Bioinformatics 7:91.",
    "Vickers and Elkin 2006": "Vickers AJ, Elkin EB (2006). Decision curve analysis: a novel "
    "method for evaluating prediction models. Medical Decision Making 26:565-574.",
    "Wilson 1927": "Wilson EB (1927). Probable inference, the law of succession, and statistical "
    "inference. Journal of the American Statistical Association 22:209-212.",
}


def cited_in(paragraph: str) -> list[str]:
    return [whole for short, whole in REFERENCES.items() if short in paragraph]

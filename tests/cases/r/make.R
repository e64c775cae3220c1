# Writes the R files of this folder, and their twin. All values are invented. Run: Rscript make.R
set.seed(1)
n <- 24
answers <- c("never", "seldom", "often", "always")
cohort <- data.frame(
  dose = round(rnorm(n), 2),
  count = c(NA, rpois(n - 1, 6)),
  smoker = c(TRUE, NA, runif(n - 2) < 0.5),
  town = sample(c("Zürich", "Bern"), n, TRUE),
  ward = factor(sample(c(10, 20, 30), n, TRUE)),
  pain = factor(c(NA, sample(answers, n - 1, TRUE)), answers, ordered = TRUE),
  seen = as.Date("2020-01-01") + sample(900, n),
  drawn = as.POSIXct("2020-01-01", tz = "UTC") + runif(n, 0, 1e7),
  stay = as.difftime(round(runif(n, 1, 90), 1), units = "hours"),
  outcome = factor(rep(c("control", "case"), n / 2)),
  row.names = paste0("s", 1:n)
)
twin <- transform(cohort, ward = paste0("w", ward), pain = as.integer(pain), stay = 3600 * as.numeric(stay))
write.csv(twin[setdiff(names(twin), c("seen", "drawn"))], "twin.csv", fileEncoding = "UTF-8")
saveRDS(cohort, "cohort.rds", compress = "xz")
saveRDS(cohort, "cohort_version_2.rds", version = 2, compress = "bzip2")

tibble <- cohort
row.names(tibble) <- NULL
class(tibble) <- c("tbl_df", "tbl", "data.frame")
tibble$dose <- matrix(tibble$dose)
tibble$outcome <- structure(
  3 - as.numeric(cohort$outcome),
  labels = c(control = 1, case = 2), class = c("haven_labelled", "vctrs_vctr", "double")
)
fit <- lm(dose ~ count, cohort, model = FALSE, qr = FALSE)
save(tibble, fit, n, file = "one_table.RData")

counts <- matrix(1:(5 * n) * 7L %% 31L + rpois(5 * n, 400), 5, dimnames = list(paste0("g", 1:5), row.names(cohort)))
write.csv(counts, "counts.csv")
save(cohort, counts, file = "two_tables.RData")

saveRDS(setNames(cohort[c("dose", "count", "outcome")], c("a", "a", "outcome")), "namesakes.rds")
saveRDS(data.frame(row = 1:2e9), "vast.rds")
saveRDS(methods::setClass("Experiment", representation(values = "numeric"))(values = 1), "s4.rds")

testthat::test_check("genebag")

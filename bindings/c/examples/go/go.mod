module fight

go 1.19

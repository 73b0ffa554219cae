module pairwarp

go 1.19

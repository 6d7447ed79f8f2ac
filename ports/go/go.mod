module example.com/brwhash

go 1.24

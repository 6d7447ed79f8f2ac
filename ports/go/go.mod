module brwhash

go 1.24

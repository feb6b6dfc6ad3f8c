package page

var Declared = declared

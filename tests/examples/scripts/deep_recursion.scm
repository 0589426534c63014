; stress: 5003
(define (show x) (display x) (newline))

(define (build n) (if (= n 0) '() (cons n (build (- n 1))))) ; fails: recursion is too deep
(show (car (build 5000)))                                    ; prints: 5000
(build -1)

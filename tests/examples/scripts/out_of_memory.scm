; limit: 2
; stress: 10007
(define (show x) (display x) (newline))

(define (grow n items) (if (= n 0) (car items) (grow (- n 1) (cons n items)))) ; fails: out of memory
(show (grow 30000 '())) ; prints: 1
(show (grow 30000 '())) ; prints: 1
(grow -1 '())

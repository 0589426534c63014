; limit: 2
; stress: 503
(define (show x) (display x) (newline))

(define (grow n items)
  (if (= n 0) (vector-ref (car items) 0)
      (grow (- n 1) (cons (make-vector 200 n) items)))) ; fails: out of memory
(show (grow 700 '())) ; prints: 1
(show (grow 700 '())) ; prints: 1
(grow -1 '())

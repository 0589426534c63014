; limit: 2
; stress: 503
(define (show x) (display x) (newline))

(define (grow n items)
  (if (= n 0) (vector-ref (car items) 0)
      (grow (- n 1) (cons (make-vector 200 n) items)))) ; fails: out of memory

; Together these are twice the limit. A stale word in a C frame may keep one, so each is small, and
; they are made by a loop rather than by ever deeper calls.
(define (again n sum) (if (= n 0) sum (again (- n 1) (+ sum (grow 100 '())))))
(show (again 25 0)) ; prints: 25
(grow -1 '())
